# A game that knows Garrison only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(Arena LANGUAGES C)

find_package(garrison REQUIRED)
add_executable(arena arena.c)
target_compile_features(arena PRIVATE c_std_99)
target_link_libraries(arena PRIVATE garrison::garrison $<$<BOOL:${UNIX}>:m>)
