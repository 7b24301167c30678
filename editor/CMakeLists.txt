# An object library, because nothing refers to a feature and the linker would drop it from an archive.
add_library(garrison-window OBJECT)
garrison_sources(garrison-window QT)
target_link_libraries(garrison-window PUBLIC garrison-viewport garrison-import garrison-replay garrison-analysis
    garrison-store garrison-export garrison-link garrison-pages Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*)
garrison_embed(garrison-window iconFiles ${icons})
garrison_embed(garrison-window templateFiles ${CMAKE_CURRENT_SOURCE_DIR}/tools/templates.json)
