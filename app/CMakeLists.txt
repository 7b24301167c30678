find_package(CLI11 REQUIRED)

add_library(garrison-host STATIC)
garrison_sources(garrison-host FOLDERS host)
target_link_libraries(garrison-host PUBLIC garrison-import Qt6::Core)
file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/garrison)
target_compile_definitions(garrison-host PRIVATE GARRISON_RESOURCES_FROM_BIN="${installed}")
# A build tree has its resources where an installed program does, as a link to the source's.
cmake_path(ABSOLUTE_PATH installed BASE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} NORMALIZE)
cmake_path(GET installed PARENT_PATH share)
file(MAKE_DIRECTORY ${share})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${installed} RESULT linked SYMBOLIC)
if(NOT linked EQUAL 0)
    file(COPY ${PROJECT_SOURCE_DIR}/resources/ DESTINATION ${installed})
endif()

add_executable(garrison)
garrison_sources(garrison FOLDERS cli)
garrison_quick_to_compile(garrison)
target_link_libraries(garrison PRIVATE garrison-host garrison-store garrison-replay garrison-analysis garrison-export
    garrison-link CLI11::CLI11 Qt6::Gui)

add_subdirectory(editor)
