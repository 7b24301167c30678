cmake_minimum_required(VERSION 3.25)
project(Garrison VERSION 0.2.0 LANGUAGES C CXX
    DESCRIPTION "Place enemies in game levels and debug their AI")

if(PROJECT_IS_TOP_LEVEL)
    set(library_only OFF)
else()
    set(library_only ON)
endif()
option(GARRISON_LIBRARY_ONLY "Build libgarrison alone, which needs only a compiler" ${library_only})
option(GARRISON_TESTS "Build the test suites and benchmarks" ON)
option(GARRISON_WERROR "Treat compiler warnings in the source as errors" OFF)
option(GARRISON_UNITY "Compile each folder as one translation unit" ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/resources/cmake)
include(GNUInstallDirs)
include(Targets)

add_subdirectory(core/runtime/library)
if(GARRISON_LIBRARY_ONLY)
    if(PROJECT_IS_TOP_LEVEL)
        include(Package)
    endif()
    return()
endif()

find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(recastnavigation REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg WebSockets Test)

foreach(folder core/base core/layout core/files core/geometry core/nav core/bake core/ai core/runtime core/import
        core/replay core/analysis core/store core/export link viewport editor app)
    add_subdirectory(${folder})
endforeach()

include(Package)

if(GARRISON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
