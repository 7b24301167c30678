# The header-only libraries that libgarrison is compiled with. Installed ones are used, and the others are fetched.
# Neither way defines a target, so a game may have its own fmt::fmt, of any version.
include(FetchContent)
option(GARRISON_FETCH_HEADERS "Fetch the pinned releases even if others are installed" OFF)

set(garrison_header_folders)
set(garrison_notices)

# garrison_headers(NAME HEADER FOLDER NOTICE DEBIAN_PACKAGE URL SHA256): FOLDER and NOTICE are within the release.
macro(garrison_headers name header folder notice package url sha256)
    string(TOUPPER GARRISON_${name}_INCLUDE_DIR variable)
    if(NOT GARRISON_FETCH_HEADERS)
        find_path(${variable} ${header})
    endif()
    if(${variable} AND NOT GARRISON_FETCH_HEADERS)
        list(APPEND garrison_header_folders ${${variable}})
        list(APPEND garrison_notices ${package}=/usr/share/doc/${package}/copyright)
    else()
        message(STATUS "Garrison fetches ${name}. To use a copy, set ${variable} to the folder that holds ${header}.")
        FetchContent_Declare(garrison_${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR headers-only)
        FetchContent_MakeAvailable(garrison_${name})
        list(APPEND garrison_header_folders ${garrison_${name}_SOURCE_DIR}/${folder})
        list(APPEND garrison_notices ${package}=${garrison_${name}_SOURCE_DIR}/${notice})
    endif()
endmacro()

garrison_headers(fmt fmt/format.h include LICENSE libfmt-dev
    https://github.com/fmtlib/fmt/archive/12.2.0.tar.gz
    8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)
garrison_headers(glm glm/glm.hpp . copying.txt libglm-dev
    https://github.com/g-truc/glm/archive/refs/tags/1.0.3.tar.gz
    6775e47231a446fd086d660ecc18bcd076531cfedd912fbd66e576b118607001)
garrison_headers(json nlohmann/json.hpp include LICENSE.MIT nlohmann-json3-dev
    https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
    4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
garrison_headers(expected tl/expected.hpp include COPYING libexpected-dev
    https://github.com/TartanLlama/expected/archive/v1.3.1.tar.gz
    9a04f4f472fbb5c30bf60402f1ca626c4a76987f867978d0b8a35d7ab3fb8fe7)
