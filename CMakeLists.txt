cmake_minimum_required(VERSION 4.4)
project(gpubench VERSION 1.1.0 LANGUAGES C CXX
        DESCRIPTION "Plugin-based compute benchmarks with verified results")

add_subdirectory(sdk)

# A project that fetches this one gets the SDK alone, which needs only the standard library.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(GPUBENCH_GPU_BACKENDS "Build the OpenCL, GL, Vulkan and CUDA backends" ON)
option(GPUBENCH_TESTS "Build the tests, examples and benchmarks" ON)
option(GPUBENCH_FUZZ "Build only the libFuzzer targets" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Cross-compilers are packaged a release behind.
set(least_GNU 16)
if(CMAKE_CROSSCOMPILING)
  set(least_GNU 15)
endif()
set(least_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS least_${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR "gpubench needs GCC 16, or Clang 22 with GCC 16's library, and "
                      "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(GPUBENCH_WARNINGS -Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${GPUBENCH_WARNINGS}>")

# The same path from the executable to its plugins holds in the build tree and once installed.
set(GPUBENCH_PLUGIN_DIR lib/gpubench)
# Libraries from outside the system's folders are still found once installed.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_package(fmt 9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc)

# Boost's shared libraries change their names with each release, so static ones are preferred.
find_package(Boost 1.81 CONFIG REQUIRED)
if(NOT DEFINED Boost_USE_STATIC_LIBS AND EXISTS "${Boost_DIR}/../../libboost_json.a")
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json program_options)

add_subdirectory(host)
if(GPUBENCH_FUZZ)
  add_subdirectory(tests/host/fuzz)
  return()
endif()
add_subdirectory(plugins)
include(host/cli/package.cmake)
if(GPUBENCH_TESTS)
  enable_testing()
  add_subdirectory(sdk/examples)
  add_subdirectory(tests)
endif()
