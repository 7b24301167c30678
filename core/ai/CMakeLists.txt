garrison_library(ai PUBLIC garrison-layout garrison-nav)
garrison_inline_freely(garrison-ai)
