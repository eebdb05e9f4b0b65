# What the gl and vulkan backends share: the prelude, and a kernel's declarations and bindings.
if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

add_backend_library(glsl es_consts.cpp f64_literals.cpp launch.cpp own_shader.cpp shader.cpp)
target_link_libraries(backend_glsl PUBLIC backend_kernel_text)
gpubench_embed(backend_glsl prelude.glsl sine.glsl)
