cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(local_bandwidth VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(local_bandwidth SOURCES workload.cpp GROUP_KERNELS kernels/local_bandwidth.gbk)
gpubench_add_highway_source(local_bandwidth cpu.cpp)
