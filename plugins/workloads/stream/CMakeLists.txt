cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(stream VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

gpubench_add_plugin(stream SOURCES workload.cpp EMBED kernels/stream_wide.cl)
gpubench_add_highway_source(stream cpu.cpp)
foreach(kernel stream_map stream_sum)
  set(text GROUP kernels/${kernel}.gbk HEADERS kernels/stream_operations.gbk)
  gpubench_add_kernel(stream ${text} NAME ${kernel}_f32
                      DEFINES ELEMENT=float ELEMENT4=gb_float4 TO_ELEMENT=gb_to_float)
  gpubench_add_kernel(stream ${text} NAME ${kernel}_f64
                      DEFINES ELEMENT=double ELEMENT4=gb_double4 TO_ELEMENT=gb_to_double)
endforeach()
