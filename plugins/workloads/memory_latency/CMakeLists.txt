cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(memory_latency VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(memory_latency SOURCES workload.cpp ITEM_KERNELS kernels/memory_latency.gbk)
