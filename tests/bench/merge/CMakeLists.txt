garrison_bench(merge USES garrison-store)
