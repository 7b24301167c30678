# What `cmake --install` installs, and the .deb that `cpack` makes of it.
include(CMakePackageConfigHelpers)

install(TARGETS garrison garrison-editor)
foreach(folder enemies sample schemas)
    install(DIRECTORY resources/${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/garrison)
endforeach()
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/garrison)
install(FILES docs/licences.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/garrison RENAME copyright)
# These are compiled in, so their notices must travel with the programs.
foreach(library libglm-dev nlohmann-json3-dev libexpected-dev libsqlitecpp-dev libcli11-dev)
    install(FILES /usr/share/doc/${library}/copyright OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/garrison/notices RENAME ${library})
endforeach()
install(FILES resources/desktop/garrison.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/desktop/garrison.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/garrison.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

# The library has no dependency that a game must find, so the exported target is the whole CMake package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/garrison)
install(TARGETS garrison-game EXPORT garrison)
install(DIRECTORY core/runtime/include/ TYPE INCLUDE)
install(EXPORT garrison NAMESPACE garrison:: FILE garrisonConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(garrisonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/garrisonConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME garrison)
set(CPACK_PACKAGE_CONTACT "The Garrison project" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION "An editor and debugger for enemy encounters, a command line for scripts and CI,
exports to Unreal, Unity and Godot, and the same AI as a library for games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# With this the package runs ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Qt and OpenGL load these while running, so no linker names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, shared-mime-info")
include(CPack)
