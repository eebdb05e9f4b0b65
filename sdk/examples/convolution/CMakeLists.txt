cmake_minimum_required(VERSION 4.4)
project(convolution VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(convolution SOURCES workload.cpp EMBED convolve.cl convolve.cu stencil.h)
