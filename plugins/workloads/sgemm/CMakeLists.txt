cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(sgemm VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(sgemm SOURCES workload.cpp GROUP_KERNELS kernels/sgemm.gbk)
gpubench_add_highway_source(sgemm cpu.cpp)
