garrison_library(replay PUBLIC garrison-ai PRIVATE garrison-bake)
