garrison_library(bake PUBLIC garrison-nav PRIVATE RecastNavigation::Recast RecastNavigation::Detour)
