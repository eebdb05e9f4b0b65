if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

add_doctest(graphics_tests es_test.cpp hardware_test.cpp loaders_test.cpp shader_test.cpp
                           shipped.cpp vulkan_test.cpp)
target_link_libraries(graphics_tests PRIVATE backend_glsl gl_hardware host_worker)

add_fixture(glsl_edges SOURCES glsl_edges.cpp
  ITEM_KERNELS many_buffers.gbk inner_double.gbk sized_by_const.gbk)
target_compile_options(glsl_edges PRIVATE ${TEST_OPTIMISATION})

add_library(phone_driver MODULE phone_driver.cpp)
target_compile_options(phone_driver PRIVATE ${TEST_OPTIMISATION})
target_link_libraries(phone_driver PRIVATE backend_glad_vulkan)
target_compile_definitions(graphics_tests PRIVATE
  "PHONE_DRIVER=\"$<TARGET_FILE:phone_driver>\"" "GL_PLUGIN=\"$<TARGET_FILE:gl>\"")
add_dependencies(graphics_tests glsl_edges phone_driver)
