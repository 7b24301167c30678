garrison_bench(bake USES garrison-import RecastNavigation::Recast RecastNavigation::Detour)
