add_library(gpubench_sdk INTERFACE)
add_library(gpubench::sdk ALIAS gpubench_sdk)
set_target_properties(gpubench_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(gpubench_sdk INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:include>")
# Plugins that were written for 1.0 keep their standards.
target_compile_features(gpubench_sdk INTERFACE c_std_11 cxx_std_20)

include(cmake/gpubench-functions.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The SDK is headers and scripts, so its package is the same on every architecture. The build tree
# holds one too, where the executable's prefix leads to it.
include(CMakePackageConfigHelpers)
set(package share/cmake/gpubench)
set(scripts elementwise.gbk embed.cmake exports.map gpubench-config.cmake gpubench-functions.cmake
            kernel.cpp.in kernel.h.in)
foreach(script IN LISTS scripts)
  configure_file("cmake/${script}" "${PROJECT_BINARY_DIR}/${package}/${script}" COPYONLY)
  install(FILES "cmake/${script}" DESTINATION "${package}")
endforeach()
set(version_file "${PROJECT_BINARY_DIR}/${package}/gpubench-config-version.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES "${version_file}" DESTINATION "${package}")
install(TARGETS gpubench_sdk EXPORT gpubench-targets)
install(EXPORT gpubench-targets NAMESPACE gpubench:: DESTINATION "${package}")
export(EXPORT gpubench-targets NAMESPACE gpubench::
       FILE "${PROJECT_BINARY_DIR}/${package}/gpubench-targets.cmake")

configure_file(cmake/gpubench.pc.in gpubench.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/gpubench.pc" DESTINATION share/pkgconfig)
install(DIRECTORY include/ DESTINATION include PATTERN internal EXCLUDE)
# Each shipped workload is a project that a user can copy as a start.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/plugins/workloads" DESTINATION share/gpubench/plugins)
