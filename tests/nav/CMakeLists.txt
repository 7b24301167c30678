garrison_test(nav USES garrison-nav garrison-layout RecastNavigation::Detour)
