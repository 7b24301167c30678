find_package(embree REQUIRED)
garrison_test(geometry USES garrison-geometry embree)
