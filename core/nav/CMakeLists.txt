garrison_library(nav PUBLIC garrison-geometry PRIVATE Recast::Recast Recast::Detour)
