# An object library, because nothing refers to a feature and the linker would drop it from an archive.
add_library(garrison-window OBJECT)
garrison_sources(garrison-window QT)
target_link_libraries(garrison-window PUBLIC garrison-viewport garrison-layout Qt6::Svg Qt6::Concurrent)
foreach(library ai runtime import replay analysis store export)
    target_link_libraries(garrison-window PUBLIC $<TARGET_NAME_IF_EXISTS:garrison-${library}>)
endforeach()

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*)
garrison_embed(garrison-window iconFiles ${icons})
garrison_embed(garrison-window templateFiles ${CMAKE_CURRENT_SOURCE_DIR}/tools/templates.json)
