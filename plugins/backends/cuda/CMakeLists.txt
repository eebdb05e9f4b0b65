if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

# Only the toolkit's headers are needed: the driver and NVRTC are loaded at run time.
find_package(CUDAToolkit 12 QUIET)
if(NOT TARGET CUDA::nvrtc)
  message(STATUS "No CUDA toolkit (12 or later) with NVRTC: the cuda backend is left out")
  return()
endif()
list(GET CUDAToolkit_INCLUDE_DIRS 0 include_dir)

add_library(cuda_compiler STATIC compiler.cpp)
gpubench_embed(cuda_compiler prelude.inc)
target_compile_definitions(cuda_compiler PRIVATE "CUDA_INCLUDE_DIR=\"${include_dir}\"")
target_include_directories(cuda_compiler SYSTEM PUBLIC "${include_dir}")
target_link_libraries(cuda_compiler PUBLIC backend_c_like backend_loader ${CMAKE_DL_LIBS})
target_link_options(cuda_compiler INTERFACE "LINKER:-rpath,${CUDAToolkit_LIBRARY_DIR}")

gpubench_add_plugin(cuda
  SOURCES backend.cpp batch.cpp buffer.cpp devices.cpp driver.cpp driver_version.cpp gate.cpp
          operation.cpp program.cpp
  EMBED hold.cu)
target_link_libraries(cuda PRIVATE backend_commands backend_devices cuda_compiler)
