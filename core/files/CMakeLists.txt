garrison_library(files PUBLIC garrison-layout)
garrison_quick_to_compile(garrison-files)
