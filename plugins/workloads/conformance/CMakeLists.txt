cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(conformance VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

set(plans dispatches.cpp floating.cpp integers.cpp own_source.cpp steps.cpp workload.cpp)
# Nothing in them is timed, so they are built for a quick compile.
set_source_files_properties(${plans} PROPERTIES COMPILE_OPTIONS -Og)

gpubench_add_plugin(conformance
  SOURCES ${plans}
  ITEM_KERNELS kernels/integers.gbk kernels/places.gbk kernels/spread.gbk kernels/stir.gbk
  GROUP_KERNELS kernels/group_places.gbk kernels/group_spread.gbk
  EMBED kernels/mirror.cl kernels/mirror.comp kernels/mirror.cu kernels/mirror.inc)
foreach(bits 32 64)
  gpubench_add_kernel(conformance ITEM kernels/floating.gbk NAME floating${bits}
                      HEADERS kernels/precision.gbk DEFINES BITS=${bits})
endforeach()
gpubench_add_kernel(conformance ITEM kernels/atomics.gbk HEADERS kernels/atomic_rows.gbk)
gpubench_add_kernel(conformance GROUP kernels/shared_atomics.gbk HEADERS kernels/atomic_rows.gbk)
