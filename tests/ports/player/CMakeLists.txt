# A game that takes libgarrison from a package or, given GARRISON_REPOSITORY, builds it as part of itself.
cmake_minimum_required(VERSION 3.25)
project(Player LANGUAGES C CXX)

if(GARRISON_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(garrison GIT_REPOSITORY ${GARRISON_REPOSITORY} GIT_TAG ${GARRISON_COMMIT})
    FetchContent_MakeAvailable(garrison)
else()
    find_package(garrison REQUIRED)
endif()

add_executable(player-static player.c)
target_link_libraries(player-static PRIVATE garrison::garrison-static)
if(NOT WASI)
    add_executable(player player.c)
    target_link_libraries(player PRIVATE garrison::garrison)
endif()
