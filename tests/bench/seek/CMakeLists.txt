garrison_bench(seek USES garrison-replay garrison-import)
