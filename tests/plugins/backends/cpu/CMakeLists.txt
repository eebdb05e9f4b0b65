find_package(OpenMP REQUIRED COMPONENTS CXX)
add_doctest(cpu_backend_test driver_threads_test.cpp openmp_test.cpp pinning_test.cpp
            "${PROJECT_SOURCE_DIR}/plugins/backends/cpu-threaded/pinned_team.cpp")
target_link_libraries(cpu_backend_test PRIVATE backend_cpu backend_threads OpenMP::OpenMP_CXX)
