if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

add_doctest(native_test backends_test.cpp)

find_package(OpenCL 1.2 REQUIRED)
add_fixture(own_source SOURCES own_source.cpp)
target_compile_options(own_source PRIVATE ${TEST_OPTIMISATION})
target_link_libraries(own_source PRIVATE OpenCL::OpenCL)

add_library(stuck_clock MODULE stuck_clock.c)
add_dependencies(native_test stuck_clock)
target_compile_definitions(native_test PRIVATE "STUCK_CLOCK=\"$<TARGET_FILE:stuck_clock>\"")

set(absent_drivers "${CMAKE_CURRENT_BINARY_DIR}/absent_drivers")
foreach(name nvidia-opencl cuda)
  add_library(absent_${name} MODULE absent_driver.c)
  set_target_properties(absent_${name} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${absent_drivers}")
  add_dependencies(native_test absent_${name})
endforeach()

target_link_libraries(native_test PRIVATE backend_c_like)
target_compile_definitions(native_test PRIVATE
  "ABSENT_DRIVERS_DIR=\"${absent_drivers}\"" "HAVE_CUDA=$<TARGET_EXISTS:cuda>")
add_dependencies(native_test own_source)

if(TARGET cuda)
  target_sources(native_test PRIVATE nvrtc_test.cpp)
  target_link_libraries(native_test PRIVATE cuda_compiler)

  set(old_driver "${CMAKE_CURRENT_BINARY_DIR}/old_driver")
  foreach(name cuda nvidia-ml)
    add_library(old_${name} MODULE old_cuda_driver.c)
    target_include_directories(old_${name} SYSTEM PRIVATE
      $<TARGET_PROPERTY:cuda_compiler,INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>)
    set_target_properties(old_${name} PROPERTIES
      OUTPUT_NAME ${name} SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${old_driver}")
    add_dependencies(native_test old_${name})
  endforeach()
  target_compile_definitions(native_test PRIVATE "OLD_DRIVER_DIR=\"${old_driver}\"")
endif()
