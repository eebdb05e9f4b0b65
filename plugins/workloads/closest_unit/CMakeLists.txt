cmake_minimum_required(VERSION 4.4)
if(NOT TARGET gpubench::sdk)
  project(closest_unit VERSION 0.1.0 LANGUAGES C CXX)
  find_package(gpubench 1 REQUIRED)
endif()

set(neighbour kernels/neighbour.gbk)
gpubench_add_plugin(closest_unit SOURCES workload.cpp ITEM_KERNELS kernels/grid_sort.gbk)
gpubench_add_kernel(closest_unit ITEM kernels/all_pairs.gbk HEADERS "${neighbour}")
gpubench_add_kernel(closest_unit ITEM kernels/all_pairs.gbk HEADERS "${neighbour}"
                    NAME all_pairs_unfinished DEFINES ONLY_UNFINISHED=1)
gpubench_add_kernel(closest_unit GROUP kernels/all_pairs_tiled.gbk
                    HEADERS "${neighbour}" kernels/reach.gbk)
gpubench_add_kernel(closest_unit ITEM kernels/grid_count.gbk HEADERS kernels/grid.gbk)
gpubench_add_kernel(closest_unit ITEM kernels/grid_starts.gbk HEADERS kernels/grid.gbk)
gpubench_add_kernel(closest_unit ITEM kernels/grid_search.gbk
                    HEADERS "${neighbour}" kernels/reach.gbk kernels/grid.gbk)
gpubench_add_highway_source(closest_unit cpu.cpp)
