find_package(assimp REQUIRED)
find_package(TBB REQUIRED)

garrison_library(import PUBLIC garrison-ai garrison-bake garrison-files PRIVATE assimp::assimp TBB::tbb)

# The cache is keyed by the code that fills it too, so that no build is handed another's navmesh.
file(GLOB_RECURSE stamped CONFIGURE_DEPENDS ../base/Bytes.h ../geometry/*.cpp ../geometry/*.h ../nav/*.cpp ../nav/*.h
    ../bake/*.cpp ../bake/*.h *.cpp *.h)
add_custom_command(OUTPUT CodeStamp.cpp DEPENDS ${stamped} CodeStamp.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${stamped}" -P ${CMAKE_CURRENT_SOURCE_DIR}/CodeStamp.cmake)
target_sources(garrison-import PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/CodeStamp.cpp)
