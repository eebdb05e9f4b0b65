cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(vector_add VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(vector_add SOURCES workload.cpp ITEM_KERNELS kernels/vector_add.gbk)
gpubench_add_kernel(vector_add ELEMENTWISE kernels/vector_add_wide.gbk)
gpubench_add_highway_source(vector_add cpu.cpp)
