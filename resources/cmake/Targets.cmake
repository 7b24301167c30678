# How every Garrison target is built: flags, translation units and embedded files.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# A game that builds the library as part of itself says where a DLL goes.
if(PROJECT_IS_TOP_LEVEL OR NOT GARRISON_LIBRARY_ONLY)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
if(NOT WASI)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# moc reads no library's output, so it need not wait for them.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT MSVC AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

if(WIN32)
    add_compile_definitions(NOMINMAX)
endif()
if(MSVC)
    add_compile_options(/utf-8 /fp:precise /W4 /bigobj)
else()
    # Fused multiply-adds would make a replay differ between processors, and so would a game's own -ffast-math.
    add_compile_options($<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:-fno-fast-math>
        -ffp-contract=off -fno-math-errno -Wall -Wextra)
    # Only ELF has interposition, and Apple's Clang rejects the flag.
    add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    # Designated initialisers leave fields at their defaults on purpose, and GCC takes the files of a folder's
    # translation unit for headers.
    add_compile_options(-Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

# garrison_sources(TARGET [QT] [FOLDERS folders…]) gives TARGET all the code under the folders, by default the present
# one. QT runs moc and rcc.
#
# Most of the compiler's and clang-tidy's time goes on third-party templates, so each folder is one translation unit.
# The price: names that are local to a file must be unique in their folder.
function(garrison_sources target)
    cmake_parse_arguments(ARG "QT" "" "FOLDERS" ${ARGN})
    if(NOT ARG_FOLDERS)
        set(ARG_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    foreach(folder ${ARG_FOLDERS})
        cmake_path(ABSOLUTE_PATH folder)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${sources})
        foreach(source ${sources})
            cmake_path(GET source PARENT_PATH group)
            cmake_path(RELATIVE_PATH group BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(REPLACE "/" "_" group ${group})
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${GARRISON_UNITY} UNITY_BUILD_MODE GROUP AUTOMOC ${ARG_QT} AUTORCC ${ARG_QT})
    if(NOT MSVC AND NOT target MATCHES "^(test|bench)-")
        # The window spends its time inside Qt and the core, and is half of the build.
        if(ARG_QT)
            target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
        endif()
        target_compile_options(${target} PRIVATE -Wconversion $<$<BOOL:${GARRISON_WERROR}>:-Werror>)
    endif()
endfunction()

# garrison_library(NAME [QT] [PUBLIC libraries…] [PRIVATE libraries…]) makes garrison-NAME from the present folder.
function(garrison_library name)
    cmake_parse_arguments(ARG "QT" "" "PUBLIC;PRIVATE" ${ARGN})
    add_library(garrison-${name} STATIC)
    target_link_libraries(garrison-${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    if(ARG_QT)
        garrison_sources(garrison-${name} QT)
    else()
        garrison_sources(garrison-${name})
    endif()
endfunction()

# garrison_quick_to_compile(TARGET) is for code that handles JSON and never runs in a frame. Each translation unit pays
# for nlohmann-json's templates afresh, so the target becomes one, lightly optimised: that takes under half the time.
function(garrison_quick_to_compile target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
endfunction()

# garrison_inline_freely(TARGET) is for the frame's code. A folder is one large translation unit, in which g++ would run
# out of its inlining budget and call even `bodyOf()`.
function(garrison_inline_freely target)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=400>)
endfunction()

# garrison_embed(TARGET FUNCTION FILE…) compiles text files into TARGET, for code that may not use Qt's resources.
# It defines `std::span<const EmbeddedFile> garrison::FUNCTION()`.
function(garrison_embed target function)
    set(rows "")
    foreach(file ${ARGN})
        file(READ ${file} hex HEX)
        string(LENGTH "${hex}" digits)
        math(EXPR bytes "${digits} / 2")
        string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
        cmake_path(GET file FILENAME name)
        string(APPEND rows "{\"${name}\", {\"${text}\", ${bytes}}},\n")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    file(GENERATE OUTPUT ${function}.cpp CONTENT "#include \"core/base/EmbeddedFile.h\"
namespace garrison {
std::span<const EmbeddedFile> ${function}() { static constexpr EmbeddedFile files[] = {\n${rows}}; return files; }
}\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
