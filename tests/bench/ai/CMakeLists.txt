garrison_bench(ai USES test-stage RecastNavigation::DetourCrowd RecastNavigation::Detour)
