# The benchmarks of a game link the library that games get, which has no asserts.
garrison_bench(ai USES test-stage test-allocations garrison-runtime garrison-shared
    RecastNavigation::DetourCrowd RecastNavigation::Detour)
