if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

pkg_check_modules(egl REQUIRED egl)

# It calls no driver, so tests can give it any GPU's strings.
add_library(gl_hardware STATIC hardware.cpp)
set_target_properties(gl_hardware PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_include_directories(gl_hardware INTERFACE ..)

gpubench_add_plugin(gl
  SOURCES allocator.cpp backend.cpp batch.cpp buffer.cpp context.cpp device.cpp filler.cpp
          program.cpp vulkan_memory.cpp vulkan_twin.cpp)
target_link_libraries(gl PRIVATE gl_hardware backend_devices backend_threads backend_glsl
                                 backend_glad backend_glad_gl backend_loader)
target_include_directories(gl SYSTEM PRIVATE ${egl_INCLUDE_DIRS})
target_compile_definitions(gl PRIVATE EGL_NO_X11)
