cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(scale_bias VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(scale_bias SOURCES workload.cpp ITEM_KERNELS kernels/scale_bias.gbk)
gpubench_add_kernel(scale_bias ELEMENTWISE kernels/scale_bias_wide.gbk)
gpubench_add_highway_source(scale_bias cpu.cpp)
