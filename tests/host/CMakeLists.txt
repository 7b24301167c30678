# A game that knows Garrison only as an installed package. check_package.sh builds it as a project of its own.
cmake_minimum_required(VERSION 3.25)
project(HostGame LANGUAGES CXX)

add_executable(host-game HostGame.cpp)
if(PROJECT_IS_TOP_LEVEL)
    find_package(garrison 0.1 REQUIRED)
else()
    # Garrison's own build compiles it too, for the warnings and clang-tidy.
    garrison_sources(host-game)
endif()
target_link_libraries(host-game PRIVATE garrison::ai)
