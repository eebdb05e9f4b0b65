cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(mandelbrot VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(mandelbrot SOURCES workload.cpp)
gpubench_add_kernel(mandelbrot ITEM kernels/mandelbrot.gbk HEADERS kernels/point.gbk)
foreach(name mandelbrot_blocks mandelbrot_quads)
  gpubench_add_kernel(mandelbrot GROUP kernels/${name}.gbk
                      HEADERS kernels/point.gbk kernels/step.gbk)
endforeach()
gpubench_add_highway_source(mandelbrot cpu.cpp)
