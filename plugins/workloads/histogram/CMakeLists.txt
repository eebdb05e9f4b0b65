cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(histogram VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(histogram SOURCES workload.cpp
                    ITEM_KERNELS kernels/histogram_direct.gbk kernels/histogram_private.gbk
                    GROUP_KERNELS kernels/histogram_grouped.gbk)
