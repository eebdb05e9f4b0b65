gpubench_add_plugin(cpu-scalar SOURCES backend.cpp)
target_link_libraries(cpu-scalar PRIVATE backend_cpu)
