garrison_bench(ai USES test-stage test-allocations garrison-c RecastNavigation::DetourCrowd RecastNavigation::Detour)
