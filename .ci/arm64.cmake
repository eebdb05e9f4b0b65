# The toolchain of .ci/arm64: conda-forge's GCC, which must be told of Debian's folders.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_SYSROOT "$ENV{QEMU_LD_PREFIX}")
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(tools "${CMAKE_SYSROOT}/../gcc/bin/aarch64-conda-linux-gnu-")
set(libraries "${CMAKE_SYSROOT}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
set(folders "-B${libraries}" "-idirafter${CMAKE_SYSROOT}/usr/include/${CMAKE_LIBRARY_ARCHITECTURE}"
            "-Wl,-rpath-link,${CMAKE_SYSROOT}/lib/${CMAKE_LIBRARY_ARCHITECTURE}"
            "-Wl,-rpath-link,${libraries}")
set(CMAKE_C_COMPILER "${tools}gcc" ${folders})
set(CMAKE_CXX_COMPILER "${tools}g++" ${folders})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")
