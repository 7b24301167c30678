garrison_library(nav PUBLIC garrison-geometry)
