cmake_minimum_required(VERSION 4.4)
project(stencil VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(stencil SOURCES workload.cpp ITEM_KERNELS direct.gbk GROUP_KERNELS tiled.gbk)
