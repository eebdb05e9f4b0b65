if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

add_fixture(slow_gpu SOURCES slow_gpu.cpp)
target_compile_options(slow_gpu PRIVATE ${TEST_OPTIMISATION})
target_compile_definitions(slow_gpu PRIVATE "OPENCL_PLUGIN=\"$<TARGET_FILE:opencl>\"")
target_link_libraries(slow_gpu PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(slow_gpu opencl)

add_doctest(slow_gpu_tests slow_gpu_test.cpp)
