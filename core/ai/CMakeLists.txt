garrison_library(ai PUBLIC garrison-layout garrison-nav)
