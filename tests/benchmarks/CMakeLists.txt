# Nothing here is a test: speed depends on the machine. docs/performance.md says how to run these.
add_executable(report_benchmark report_benchmark.cpp)
target_link_libraries(report_benchmark PRIVATE test_support host_formats)

add_executable(gate_benchmark gate_benchmark.cpp)
target_link_libraries(gate_benchmark PRIVATE test_support)
add_dependencies(gate_benchmark paced paced_30_percent)

add_executable(gallery_benchmark gallery_benchmark.cpp)
target_link_libraries(gallery_benchmark PRIVATE gallery_outcomes host_formats)

add_executable(core_ratios core_ratios.cpp)
target_link_libraries(core_ratios PRIVATE test_support host_formats)
gpubench_embed(core_ratios core_cpu.json core_gpu.json)
if(GPUBENCH_GPU_BACKENDS)
  find_package(OpenCL 1.2 REQUIRED)
  target_sources(core_ratios PRIVATE bare_launches.cpp)
  target_link_libraries(core_ratios PRIVATE OpenCL::OpenCL)
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
add_executable(timing_benchmark bare_cpu.cpp timing.cpp)
target_link_libraries(timing_benchmark PRIVATE test_support host_formats OpenMP::OpenMP_CXX)
set_source_files_properties(bare_cpu.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-tree-vectorize;-falign-loops=64")

if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

find_package(OpenCL 1.2 REQUIRED)
add_executable(bare_opencl bare_opencl.cpp)
target_include_directories(bare_opencl PRIVATE ..)
target_link_libraries(bare_opencl PRIVATE OpenCL::OpenCL)

add_executable(truth truth.cpp bare_launches.cpp)
set_source_files_properties(bare_launches.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(truth PRIVATE test_support host_formats OpenCL::OpenCL)
add_dependencies(truth bare_opencl)

find_package(CUDAToolkit 12 QUIET)
if(TARGET cuda AND TARGET CUDA::cuda_driver)
  add_executable(bare_cuda bare_cuda.cpp)
  target_include_directories(bare_cuda PRIVATE ..)
  target_link_libraries(bare_cuda PRIVATE CUDA::cuda_driver CUDA::nvrtc)
  add_dependencies(truth bare_cuda)
endif()
