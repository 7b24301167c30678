find_package(embree REQUIRED)
garrison_bench(rays USES garrison-import embree)
