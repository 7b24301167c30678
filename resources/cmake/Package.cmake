# What `cmake --install` installs, and what `cpack` makes of it: a .deb, or a zip of the library alone.
include(CMakePackageConfigHelpers)

install(TARGETS garrison-static EXPORT garrison)
if(WASI)
    install(TARGETS garrison-module DESTINATION ${CMAKE_INSTALL_LIBDIR})
else()
    install(TARGETS garrison-shared EXPORT garrison)
endif()
install(FILES core/runtime/include/garrison/garrison.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/garrison)

# The libraries have no dependency that a game must find, so the exported targets are the whole CMake package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/garrison)
install(EXPORT garrison NAMESPACE garrison:: FILE garrisonConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(garrisonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/garrisonConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN garrison_cxx_runtime " -l" pc_runtime)
if(pc_runtime)
    string(PREPEND pc_runtime -l)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/garrison.pc.in garrison.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/garrison.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES docs/licences.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/garrison RENAME copyright)
# These are compiled in, so their notices must travel with the libraries and the programs.
if(NOT GARRISON_LIBRARY_ONLY)
    list(APPEND GARRISON_MORE_NOTICES libsqlitecpp-dev libcli11-dev)
endif()
list(TRANSFORM GARRISON_MORE_NOTICES REPLACE "(.+)" "\\1=/usr/share/doc/\\1/copyright")
foreach(notice ${garrison_notices} ${GARRISON_MORE_NOTICES})
    string(REGEX MATCH "^([^=]*)=(.*)" notice "${notice}")
    get_filename_component(file "${CMAKE_MATCH_2}" REALPATH)
    install(FILES ${file} OPTIONAL DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/garrison/notices RENAME ${CMAKE_MATCH_1})
endforeach()

set(CPACK_PACKAGE_NAME garrison)
set(CPACK_STRIP_FILES ON)
if(GARRISON_LIBRARY_ONLY)
    set(CPACK_GENERATOR ZIP)
    include(CPack)
    return()
endif()

install(TARGETS garrison-game EXPORT garrison)
install(FILES core/runtime/include/garrison/Ai.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/garrison)
install(TARGETS garrison garrison-editor)
foreach(folder enemies sample schemas)
    install(DIRECTORY resources/${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/garrison)
endforeach()
# `./dev play --build-only` builds it, for Play in browser.
install(DIRECTORY ${PROJECT_BINARY_DIR}/web OPTIONAL DESTINATION ${CMAKE_INSTALL_DATADIR}/garrison)
install(DIRECTORY resources/examples/c DESTINATION ${CMAKE_INSTALL_DATADIR}/garrison/examples)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/garrison)
install(FILES resources/desktop/garrison.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/desktop/garrison.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/garrison.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Garrison project" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION "An editor and debugger for enemy encounters, a command line for scripts and CI,
exports to Unreal, Unity and Godot, and the same AI as a library for games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# With this the package runs ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Qt and OpenGL load these while running, so no linker names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, qt6-image-formats-plugins, shared-mime-info")
include(CPack)
