# libgarrison. It compiles its part of the core afresh, since inline functions that were built with exceptions must not
# meet their twins that were built without.
include(Headers)
set(garrison_notices ${garrison_notices} PARENT_SCOPE)
set(core ${PROJECT_SOURCE_DIR}/core)
set(header ${core}/runtime/include/garrison/garrison.h)

add_library(garrison-library-layout OBJECT)
garrison_sources(garrison-library-layout FOLDERS ${core}/layout)
garrison_quick_to_compile(garrison-library-layout)
file(GLOB definitions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/enemies/*.json)
garrison_embed(garrison-library-layout builtInDefinitionFiles ${definitions})

add_library(garrison-library-core OBJECT)
garrison_sources(garrison-library-core FOLDERS ${core}/base ${core}/geometry ${core}/nav ${core}/ai
    ${core}/runtime/file ${core}/runtime/session ${core}/runtime/run ${core}/runtime/c)
garrison_inline_freely(garrison-library-core)

set(objects)
foreach(part garrison-library-layout garrison-library-core)
    list(APPEND objects $<TARGET_OBJECTS:${part}>)
    set_target_properties(${part} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${part} BEFORE PRIVATE ${PROJECT_SOURCE_DIR} ${core}/runtime/include)
    target_include_directories(${part} SYSTEM BEFORE PRIVATE ${garrison_header_folders})
    # A failed assert prints.
    target_compile_definitions(${part} PRIVATE GARRISON_VERSION="${PROJECT_VERSION}" $<$<NOT:$<CONFIG:Debug>>:NDEBUG>)
    if(MSVC)
        target_compile_options(${part} PRIVATE /FI${CMAKE_CURRENT_SOURCE_DIR}/Prelude.h /EHs-c- /GR- /Gy /wd4530)
    else()
        target_compile_options(${part} PRIVATE "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/Prelude.h\""
            -fno-exceptions -fno-rtti $<$<NOT:$<BOOL:${WIN32}>>:-ffunction-sections -fdata-sections>)
    endif()
endforeach()

function(garrison_public_library target name)
    add_library(garrison::${name} ALIAS ${target})
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${core}/runtime/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME garrison LINKER_LANGUAGE CXX)
    if(PROJECT_IS_TOP_LEVEL)
        set_target_properties(${target} PROPERTIES
            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    endif()
endfunction()

add_library(garrison-static STATIC ${objects})
garrison_public_library(garrison-static garrison-static)
target_compile_definitions(garrison-static INTERFACE GARRISON_STATIC)
if(MSVC)
    set_target_properties(garrison-static PROPERTIES OUTPUT_NAME garrison-static)
endif()
# What a C++ compiler would link unasked. A game may be written in C.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m|pthread)$")
list(REMOVE_DUPLICATES runtime)
target_link_libraries(garrison-static INTERFACE "$<$<LINK_LANGUAGE:C>:${runtime}>")
set(garrison_cxx_runtime ${runtime} PARENT_SCOPE)

if(WASI)
    # WebAssembly has no shared libraries. A program links the static one, and JavaScript loads the module.
    add_library(garrison::garrison ALIAS garrison-static)
    add_executable(garrison-module ${objects} NoImports.c)
    set_target_properties(garrison-module PROPERTIES
        OUTPUT_NAME garrison SUFFIX .wasm LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    target_link_options(garrison-module PRIVATE -mexec-model=reactor $<$<CONFIG:Release>:-s>
        LINKER:--export-dynamic,--export=malloc,--export=free,--export-table,--growable-table)
    return()
endif()

# It has no version in its name: its interface only ever grows, and engines load it by this one name.
add_library(garrison-shared SHARED ${objects})
garrison_public_library(garrison-shared garrison)
if(WIN32)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nGARRISON_API [^(]*" functions "${text}")
    list(TRANSFORM functions REPLACE ".*[ *]" "")
    list(JOIN functions "\n" functions)
    file(GENERATE OUTPUT garrison.def CONTENT "EXPORTS\n${functions}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    target_sources(garrison-shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/garrison.def)
    set_target_properties(garrison-shared PROPERTIES PREFIX "")
    # No Windows has MinGW's C++ runtime.
    target_link_options(garrison-shared PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
    target_link_options(garrison-shared PRIVATE LINKER:-dead_strip LINKER:-exported_symbol,_garrison_*)
else()
    target_link_options(garrison-shared PRIVATE
        LINKER:--gc-sections LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Symbols.map)
endif()
