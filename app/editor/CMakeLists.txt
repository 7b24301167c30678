add_executable(garrison-editor WIN32)
garrison_sources(garrison-editor)
target_link_libraries(garrison-editor PRIVATE garrison-window garrison-host)
target_compile_definitions(garrison-editor PRIVATE GARRISON_VERSION="${PROJECT_VERSION}")
