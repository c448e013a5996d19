# What is installed names its neighbours by relative paths, so the whole prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(file IN LISTS thymos_files)
  if(file MATCHES "\\.dll$")
    install(PROGRAMS "${file}" TYPE BIN)
  else()
    install(FILES "${file}" TYPE LIB)
  endif()
endforeach()
install(FILES include/thymos.h TYPE INCLUDE)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/thymos")
configure_package_config_file(cmake/thymos-config.cmake.in thymos-config.cmake
  INSTALL_DESTINATION "${package}"
  PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(thymos-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  cmake/targets.cmake "${PROJECT_BINARY_DIR}/thymos-config.cmake" "${PROJECT_BINARY_DIR}/thymos-config-version.cmake"
  DESTINATION "${package}")

file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN thymos_system_libraries " -l" system_flags)
configure_file(cmake/thymos.pc.in thymos.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/thymos.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
