# What is installed: the library, its headers, the command, the CMake and pkg-config packages; and the CPack archive.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tincture)

install(TARGETS tincture EXPORT tincture INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TINCTURE_BUILD_COMMAND)
  install(TARGETS tint EXPORT tincture)
endif()
install(DIRECTORY include/tincture TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT tincture NAMESPACE tincture:: FILE tinctureTargets.cmake DESTINATION ${package_folder})
configure_file(cmake/tinctureConfig.cmake.in tinctureConfig.cmake @ONLY)
write_basic_package_version_file(tinctureConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/tinctureConfig.cmake ${PROJECT_BINARY_DIR}/tinctureConfigVersion.cmake
              cmake/add_webgpu.cmake cmake/add_wgsl.cmake
        DESTINATION ${package_folder})
install(DIRECTORY src/webgpu DESTINATION ${package_folder})

# Its paths are relative to itself, so that the archive works wherever it is unpacked.
file(RELATIVE_PATH pc_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(BUILD_SHARED_LIBS)
  set(pc_cflags -DTINCTURE_SHARED)
else()
  set(pc_requires "absl_flat_hash_map absl_strings")
  # A C program is not linked with the C++ runtime by default.
  set(pc_libs ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER pc_libs INCLUDE REGEX "^(m|(std)?c\\+\\+)$")
  list(TRANSFORM pc_libs PREPEND -l)
  list(JOIN pc_libs " " pc_libs)
endif()
configure_file(cmake/tincture.pc.in tincture.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tincture.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_FILE_NAME tincture-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  include(CPack)
endif()
