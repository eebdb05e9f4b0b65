if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

# Debian 12's glslang links to these libraries without looking for them.
find_package(SPIRV-Tools CONFIG QUIET)
find_package(SPIRV-Tools-opt CONFIG QUIET)
find_package(SPIRV-Tools-link CONFIG QUIET)
if(SPIRV-Tools-opt_FOUND)
  find_package(glslang CONFIG QUIET)
endif()
if(NOT glslang_FOUND)
  message(STATUS "No vulkan backend: it needs glslang-dev and spirv-tools")
  return()
endif()

gpubench_add_plugin(vulkan
  SOURCES adapter.cpp api.cpp backend.cpp batch.cpp buffer.cpp device.cpp pipeline.cpp reflect.cpp
          spirv.cpp timestamps.cpp transfer.cpp)
target_link_libraries(vulkan PRIVATE backend_devices backend_threads backend_glsl backend_glad
                                     glslang::glslang glslang::SPIRV
                                     glslang::glslang-default-resource-limits)
