garrison_library(export PUBLIC garrison-store PRIVATE garrison-runtime)

file(GLOB importers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/engines/*/*.*)
garrison_embed(garrison-export engineSourceFiles ${importers})
