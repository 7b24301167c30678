add_library(garrison-runtime STATIC)
garrison_sources(garrison-runtime FOLDERS file session run)
target_link_libraries(garrison-runtime PUBLIC garrison-ai)
target_include_directories(garrison-runtime PUBLIC include)
target_compile_definitions(garrison-runtime PUBLIC GARRISON_STATIC)

# The C functions, with asserts and beside the rest of the core, for tests and fuzzers. Games link library/'s build.
add_library(garrison-c STATIC)
garrison_sources(garrison-c FOLDERS c)
target_link_libraries(garrison-c PUBLIC garrison-runtime)

# <garrison/Ai.h>. It is shared, and shows nothing but its one header, so that a game needs none of the headers that
# the core is built with and may use other versions of those libraries itself.
add_library(garrison-game SHARED)
add_library(garrison::ai ALIAS garrison-game)
garrison_sources(garrison-game FOLDERS api include)
# Game::loadFile() alone uses garrison-files, and old runtime files alone garrison-bake.
target_link_libraries(garrison-game PRIVATE garrison-runtime garrison-files garrison-bake)
target_compile_features(garrison-game INTERFACE cxx_std_17)
target_include_directories(garrison-game PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(garrison-game PRIVATE
    $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Symbols.map>)
set_target_properties(garrison-game PROPERTIES
    EXPORT_NAME ai OUTPUT_NAME garrison-ai DEFINE_SYMBOL GARRISON_AI_BUILDING
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
