cmake_minimum_required(VERSION 4.4)
project(clblast_had VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(clblast QUIET IMPORTED_TARGET clblast)
if(NOT clblast_FOUND)
  message(STATUS "No CLBlast (libclblast-dev): its example is left out")
  return()
endif()

gpubench_add_plugin(clblast_had SOURCES workload.cpp)
target_link_libraries(clblast_had PRIVATE PkgConfig::clblast)
