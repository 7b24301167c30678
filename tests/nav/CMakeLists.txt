garrison_test(nav USES garrison-bake garrison-layout RecastNavigation::Detour)
