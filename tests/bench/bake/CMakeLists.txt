garrison_bench(bake USES garrison-import Recast::Recast Recast::Detour)
