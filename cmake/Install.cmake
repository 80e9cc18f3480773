include(GNUInstallDirs)

# Shaders, presets, fonts and the starter scenes are built in. The program finds its libraries relative to itself.
install(TARGETS reflectlab)
set(modules reflectlab-oiio reflectlab-cairo reflectlab-video)
install(TARGETS ${modules} DESTINATION ${CMAKE_INSTALL_LIBDIR}/reflectlab)
install(FILES ${REFLECTLAB_CXX_LIBRARY} DESTINATION ${CMAKE_INSTALL_LIBDIR}/reflectlab)
file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
# One path for both trees: CMake would pad a shorter one with empty entries, which mean the working folder.
set_target_properties(reflectlab PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${lib_from_bin}/reflectlab"
                                            BUILD_WITH_INSTALL_RPATH ON)
set_target_properties(${modules} PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(CODE "set(program \"$<TARGET_FILE:reflectlab>\")
              set(scratch \"${PROJECT_BINARY_DIR}/printed\")
              set(data_dir \"${CMAKE_INSTALL_DATADIR}\")
              set(man_dir \"${CMAKE_INSTALL_MANDIR}\")")
install(SCRIPT cmake/InstallPrinted.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The reflectlab maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "headless renderer that compares reflection methods")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Renders a model with mirrors, probes and screen-space reflections, times them,
and scores them against a ray-traced reference. It needs no display.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libEGL loads its driver at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
