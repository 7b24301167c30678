# Defines RecastNavigation::Recast, ::Detour and ::DetourCrowd, as upstream's own CMake package does. Debian's
# librecast-dev leaves that package out.
include(FindPackageHandleStandardArgs)

find_package(recastnavigation CONFIG QUIET)
if(recastnavigation_FOUND)
    find_package_handle_standard_args(recastnavigation CONFIG_MODE)
    return()
endif()

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
foreach(part Recast Detour DetourCrowd)
    find_library(Recast_${part}_LIBRARY ${part})
    if(Recast_INCLUDE_DIR AND Recast_${part}_LIBRARY AND NOT TARGET RecastNavigation::${part})
        add_library(RecastNavigation::${part} UNKNOWN IMPORTED)
        set_target_properties(RecastNavigation::${part} PROPERTIES
            IMPORTED_LOCATION ${Recast_${part}_LIBRARY}
            INTERFACE_INCLUDE_DIRECTORIES ${Recast_INCLUDE_DIR})
    endif()
endforeach()
find_package_handle_standard_args(recastnavigation
    REQUIRED_VARS Recast_INCLUDE_DIR Recast_Recast_LIBRARY Recast_Detour_LIBRARY)
