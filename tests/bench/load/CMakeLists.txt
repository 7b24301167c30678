garrison_bench(load USES garrison-export garrison-import garrison-runtime)
