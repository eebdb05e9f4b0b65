if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

find_package(OpenCL 1.2 REQUIRED)
set(plugin_dir "${PROJECT_BINARY_DIR}/${GPUBENCH_PLUGIN_DIR}")
set(backend_sources "${PROJECT_SOURCE_DIR}/plugins/backends/opencl")

add_doctest(opencl_test disguised_test.cpp drivers_test.cpp
                        "${backend_sources}/amd_address.cpp")
target_include_directories(opencl_test PRIVATE "${backend_sources}")
target_link_libraries(opencl_test PRIVATE backend_devices)

foreach(name disguise exact_buffers)
  add_library(${name} MODULE ${name}.cpp)
  target_compile_options(${name} PRIVATE ${TEST_OPTIMISATION})
  # NEXT needs the loader, even where nothing else does.
  target_link_libraries(${name} PRIVATE -Wl,--no-as-needed OpenCL::OpenCL ${CMAKE_DL_LIBS})
  string(TOUPPER ${name} macro)
  target_compile_definitions(opencl_test PRIVATE "${macro}_LIBRARY=\"$<TARGET_FILE:${name}>\"")
endforeach()

add_fixture(planted SOURCES planted.cpp GROUP_KERNELS planted.gbk)
target_compile_options(planted PRIVATE ${TEST_OPTIMISATION})

add_fixture(as_on_gpu SOURCES as_on_gpu.cpp)
target_compile_definitions(as_on_gpu PRIVATE
  "PLUGIN_DIR=\"${plugin_dir}\"" "WORKLOAD_SOURCES=\"${PROJECT_SOURCE_DIR}/plugins/workloads\"")
target_link_libraries(as_on_gpu PRIVATE ${CMAKE_DL_LIBS})

add_dependencies(opencl_test as_on_gpu disguise exact_buffers planted)

foreach(driver current-pocl oclgrind rusticl)
  set(name "opencl_test: the backend is valid on ${driver}")
  add_test(NAME "${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/with-driver" ${driver}
                                  $<TARGET_FILE:gpubench-host> validate $<TARGET_FILE:opencl>)
  set_tests_properties("${name}" PROPERTIES LABELS slow SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties("opencl_test: the backend is valid on oclgrind" PROPERTIES LABELS long)
