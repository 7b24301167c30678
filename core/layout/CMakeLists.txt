garrison_library(layout PUBLIC garrison-base nlohmann_json::nlohmann_json)
garrison_quick_to_compile(garrison-layout)

file(GLOB definitions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/enemies/*.json)
garrison_embed(garrison-layout builtInDefinitionFiles ${definitions})
