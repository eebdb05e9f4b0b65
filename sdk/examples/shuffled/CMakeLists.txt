cmake_minimum_required(VERSION 4.4)
project(shuffled VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(shuffled SOURCES backend.cpp)
