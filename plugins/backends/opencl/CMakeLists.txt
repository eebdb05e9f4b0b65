if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

# Only the headers are needed: the loader is loaded at run time.
find_package(OpenCL 1.2 REQUIRED)
gpubench_add_plugin(opencl
  SOURCES advice.cpp amd_address.cpp api.cpp backend.cpp batch.cpp buffer.cpp devices.cpp hold.cpp
          identity.cpp loader.cpp operation.cpp pocl_cache.cpp program.cpp
  EMBED delay.cl prelude.cl)
target_include_directories(opencl SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(opencl PRIVATE backend_c_like backend_commands backend_devices backend_loader
                                     backend_threads Boost::headers ${CMAKE_DL_LIBS})
