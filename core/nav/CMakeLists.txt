garrison_library(nav PUBLIC garrison-geometry PRIVATE RecastNavigation::Recast RecastNavigation::Detour)
