cmake_minimum_required(VERSION 4.4)
project(openblas_sgemv VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(openblas QUIET IMPORTED_TARGET openblas)
if(NOT openblas_FOUND)
  message(STATUS "No OpenBLAS (libopenblas-dev): its example is left out")
  return()
endif()

gpubench_add_plugin(openblas_sgemv SOURCES workload.cpp)
target_link_libraries(openblas_sgemv PRIVATE PkgConfig::openblas)
