# CMake knows WASI only from 3.31.
if(CMAKE_VERSION VERSION_LESS 3.31)
    list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
endif()
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_FLAGS_INIT "-fno-exceptions -msimd128")
# With the stack first, running out of it traps, and does not write over the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
set(CMAKE_FIND_ROOT_PATH /usr/include/wasm32-wasi)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
# Debian's packages of the runtimes that are linked in.
set(GARRISON_MORE_NOTICES wasi-libc libc++-19-dev-wasm32)
