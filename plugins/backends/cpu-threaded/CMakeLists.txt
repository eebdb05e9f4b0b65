find_package(OpenMP REQUIRED COMPONENTS CXX)
gpubench_add_plugin(cpu-threaded SOURCES backend.cpp pinned_team.cpp)
target_link_libraries(cpu-threaded PRIVATE backend_cpu OpenMP::OpenMP_CXX)
