garrison_library(replay PUBLIC garrison-ai)
