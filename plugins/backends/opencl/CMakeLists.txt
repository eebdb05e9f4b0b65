if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

find_package(OpenCL 1.2 REQUIRED)
gpubench_add_plugin(opencl
  SOURCES api.cpp backend.cpp batch.cpp buffer.cpp devices.cpp hold.cpp operation.cpp program.cpp
  EMBED delay.cl prelude.cl)
target_link_libraries(opencl PRIVATE backend_c_like backend_commands backend_devices backend_threads
                                     OpenCL::OpenCL ${CMAKE_DL_LIBS})
