garrison_library(export PUBLIC garrison-layout)

file(GLOB importers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/engines/*/*.*)
garrison_embed(garrison-export engineSourceFiles ${importers})
