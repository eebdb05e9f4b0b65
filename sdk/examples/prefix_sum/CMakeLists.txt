cmake_minimum_required(VERSION 4.4)
project(prefix_sum VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(prefix_sum SOURCES workload.cpp ITEM_KERNELS sum_chunks.gbk scan_chunks.gbk)
