cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(a_sin_b VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

set(names f32 f64)
set(types float double)
gpubench_add_plugin(a_sin_b SOURCES workload.cpp)
foreach(name type IN ZIP_LISTS names types)
  gpubench_add_kernel(a_sin_b ITEM kernels/a_sin_b.gbk NAME a_sin_b_${name} DEFINES REAL=${type})
  gpubench_add_kernel(a_sin_b ELEMENTWISE kernels/a_sin_b_wide.gbk NAME a_sin_b_${name}_wide
    HEADERS kernels/sine_${name}.gbk
    DEFINES REAL=${type} LANES=gb_${type}4 SPLAT=gb_splat_${type}4 MAKE=gb_make_${type}4)
endforeach()
gpubench_add_highway_source(a_sin_b cpu.cpp)
