garrison_library(geometry PUBLIC garrison-base)
