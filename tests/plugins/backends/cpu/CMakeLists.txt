find_package(OpenMP REQUIRED COMPONENTS CXX)
add_fixture(own_cores SOURCES own_cores.cpp)
target_link_libraries(own_cores PRIVATE OpenMP::OpenMP_CXX)

add_doctest(cpu_backend_test cpu_model_test.cpp driver_threads_test.cpp hybrid_test.cpp
            made_up_machine.cpp openmp_test.cpp pinning_test.cpp stealing_test.cpp
            "${PROJECT_SOURCE_DIR}/plugins/backends/cpu-threaded/pinned_team.cpp")
target_link_libraries(cpu_backend_test PRIVATE backend_cpu backend_threads OpenMP::OpenMP_CXX)
