cmake_minimum_required(VERSION 4.4)
project(cublas_sgemm VERSION 0.1.0 LANGUAGES C CXX)

if(NOT TARGET gpubench::sdk)
  find_package(gpubench 1 REQUIRED)
endif()

find_package(CUDAToolkit 12 QUIET)
if(NOT TARGET CUDA::cublas)
  message(STATUS "No CUDA toolkit with cuBLAS: its example is left out")
  return()
endif()

gpubench_add_plugin(cublas_sgemm SOURCES workload.cpp)
target_link_libraries(cublas_sgemm PRIVATE CUDA::cublas)
