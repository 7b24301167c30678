garrison_library(replay PUBLIC garrison-runtime PRIVATE garrison-bake garrison-files)
