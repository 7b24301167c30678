garrison_bench(ai USES test-stage test-allocations RecastNavigation::DetourCrowd RecastNavigation::Detour)
