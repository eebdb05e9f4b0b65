# Kernels reach a plugin through the C ABI alone, so both builds share one copy of them.
add_library(gallery_kernels OBJECT workloads/hash_loop.cpp workloads/cuda_library.cpp)
target_link_libraries(gallery_kernels PRIVATE gpubench::sdk ${CMAKE_DL_LIBS})
target_compile_options(gallery_kernels PRIVATE -O1)
target_include_directories(gallery_kernels SYSTEM INTERFACE
  "${CMAKE_CURRENT_BINARY_DIR}/gallery_kernels.generated")
set_target_properties(gallery_kernels PROPERTIES CXX_VISIBILITY_PRESET hidden)
foreach(name add_scaled keep_bits sort_runs)
  gpubench_add_kernel(gallery_kernels ITEM kernels/${name}.gbk)
endforeach()
foreach(name converge hash hash_missing)
  gpubench_add_kernel(gallery_kernels ITEM kernels/${name}.gbk HEADERS kernels/scramble.gbk)
endforeach()
target_compile_definitions(gallery_kernels INTERFACE "HAVE_OPENCL=$<BOOL:${GPUBENCH_GPU_BACKENDS}>")
if(GPUBENCH_GPU_BACKENDS)
  find_package(OpenCL 1.2 REQUIRED)
  target_sources(gallery_kernels PRIVATE workloads/opencl_library.cpp)
  target_link_libraries(gallery_kernels PRIVATE OpenCL::OpenCL)
endif()

set(sources elsewhere entries modes odd_outputs odd_steps plugin reuse stray_writes tasks
            weak_checks wrong_output)
list(TRANSFORM sources REPLACE ".+" "workloads/\\0.cpp")
set(fast_math_sources workloads/fast_math.cpp workloads/entries.cpp)

add_fixture(gallery SOURCES ${sources})
add_fixture(gallery_fast_math SOURCES ${fast_math_sources})
set_target_properties(gallery_fast_math PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fixtures/gallery")
add_v1_plugin(gallery_v1 gallery_v1 ${sources})
add_v1_plugin(gallery_v1_fast_math gallery_v1 ${fast_math_sources})
# There, exactly() turns a 64-bit integer into a double, which is one of the mistakes.
target_compile_options(gallery_v1 PRIVATE -Wno-conversion)

foreach(plugin gallery gallery_v1)
  target_link_libraries(${plugin} PRIVATE gallery_kernels Threads::Threads)
  target_compile_options(${plugin} PRIVATE ${TEST_OPTIMISATION})
  target_compile_options(${plugin}_fast_math PRIVATE -O1 -ffast-math)
  target_link_options(${plugin}_fast_math PRIVATE -ffast-math)
  set_target_properties(${plugin} ${plugin}_fast_math PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()

# Never built: it gives each file of the unity builds a compile command, for the linter and editors.
add_library(gallery_sources OBJECT EXCLUDE_FROM_ALL ${sources} ${fast_math_sources})
target_link_libraries(gallery_sources PRIVATE gallery_kernels gpubench::sdk)

add_library(gallery_outcomes STATIC outcomes.cpp)
target_link_libraries(gallery_outcomes PUBLIC test_support)
add_dependencies(gallery_outcomes gallery gallery_fast_math gallery_v1 gallery_v1_fast_math)

add_doctest(gallery_test gallery_test.cpp)
target_link_libraries(gallery_test PRIVATE gallery_outcomes)
