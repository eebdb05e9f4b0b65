# The installed tree, which can be moved, and its .deb and tarball.
install(TARGETS gpubench-host RUNTIME DESTINATION bin)
# share/gpubench is laid out like the source tree, so that the manual's links hold.
install(DIRECTORY configs docs DESTINATION share/gpubench USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md DESTINATION share/gpubench)
install(DIRECTORY sdk/examples sdk/include DESTINATION share/gpubench/sdk PATTERN internal EXCLUDE)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/completion.bash" RENAME gpubench-host
        DESTINATION share/bash-completion/completions)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/tarball.cmake")
set(CPACK_GPUBENCH_PLUGIN_DIR "${GPUBENCH_PLUGIN_DIR}")
set(CPACK_GPUBENCH_OPENCL_LOADER "${OpenCL_LIBRARY}")
set(CPACK_GPUBENCH_STRIP "${CMAKE_STRIP}")
set(CPACK_GPUBENCH_COMPILER_VERSION "${CMAKE_CXX_COMPILER_VERSION}")
set(CPACK_PACKAGE_FILE_NAME "gpubench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The gpubench maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs one kernel on OpenCL, GL, Vulkan, CUDA and the CPU, checks its output, and times it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ocl-icd-libopencl1 | libopencl1, pocl-opencl-icd | opencl-icd, libegl1, libegl-mesa0, \
libgl1-mesa-dri, libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
include(CPack)
