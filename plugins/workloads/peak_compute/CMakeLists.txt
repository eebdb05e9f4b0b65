cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(peak_compute VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(peak_compute SOURCES workload.cpp EMBED kernels/peak_compute_wide.cl)
gpubench_add_highway_source(peak_compute cpu.cpp)
set(text kernels/peak_compute.gbk)
gpubench_add_kernel(peak_compute GROUP "${text}" NAME peak_compute_f32
                    DEFINES NUMBER=float INTEGER=0)
gpubench_add_kernel(peak_compute GROUP "${text}" NAME peak_compute_f64
                    DEFINES NUMBER=double INTEGER=0)
gpubench_add_kernel(peak_compute GROUP "${text}" NAME peak_compute_i32
                    DEFINES NUMBER=gb_uint INTEGER=1)
