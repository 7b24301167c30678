garrison_test(nav USES garrison-nav Recast::Detour)
