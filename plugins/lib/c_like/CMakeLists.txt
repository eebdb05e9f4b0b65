# What the opencl and cuda backends share: the text that their compilers are given.
if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

add_backend_library(c_like source.cpp)
target_link_libraries(backend_c_like PUBLIC backend_kernel_text)
gpubench_embed(backend_c_like frame.inc)
