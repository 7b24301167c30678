add_library(test-support STATIC)
target_link_libraries(test-support PUBLIC garrison-base nlohmann_json::nlohmann_json Qt6::Test)
garrison_sources(test-support FOLDERS support)
set_target_properties(test-support PROPERTIES UNITY_BUILD OFF)
# Tests spend their time in the libraries, so their own code is compiled for a quick build.
target_compile_options(test-support PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

find_program(XVFB_RUN xvfb-run)

# garrison_test(NAME [WINDOW [DRAWS classes…]] USES libraries…) makes test-NAME from the present folder. Each file
# ClassTest.cpp is a ctest test, NAME.ClassTest, with the label NAME.
#
# A WINDOW program brings its own main() and gets a virtual display, because OpenGL needs one. Filling the viewport's
# pixels in software is half of its time, so Mesa does that only for the classes in DRAWS.
function(garrison_test name)
    cmake_parse_arguments(ARG "WINDOW" "" "DRAWS;USES" ${ARGN})
    add_executable(test-${name})
    target_link_libraries(test-${name} PRIVATE test-support ${ARG_USES})
    target_compile_definitions(test-${name} PRIVATE GARRISON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    garrison_sources(test-${name} QT)
    set(display)
    if(ARG_WINDOW AND XVFB_RUN)
        set(display ${XVFB_RUN} -a -s "-screen 0 1920x1080x24")
    endif()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS *Test.cpp)
    foreach(file ${files})
        cmake_path(GET file STEM class)
        set(environment XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
        if(ARG_WINDOW AND NOT class IN_LIST ARG_DRAWS)
            list(APPEND environment LP_NO_RAST=1)
        endif()
        add_test(NAME ${name}.${class} COMMAND ${display} $<TARGET_FILE:test-${name}> ${class})
        set_tests_properties(${name}.${class} PROPERTIES LABELS ${name} TIMEOUT 900 ENVIRONMENT "${environment}")
    endforeach()
endfunction()

# garrison_bench(NAME USES libraries…) makes bench-NAME from the present folder, for `./dev bench`.
find_package(benchmark REQUIRED)
add_custom_target(benchmarks)
function(garrison_bench name)
    cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
    add_executable(bench-${name})
    target_link_libraries(bench-${name} PRIVATE benchmark::benchmark_main ${ARG_USES})
    target_compile_definitions(bench-${name} PRIVATE GARRISON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    garrison_sources(bench-${name})
    add_dependencies(benchmarks bench-${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt bench/*/CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
