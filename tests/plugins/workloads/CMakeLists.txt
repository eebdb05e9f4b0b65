foreach(wrapper cheating tampering)
  add_fixture(${wrapper} SOURCES ${wrapper}.cpp)
  target_link_libraries(${wrapper} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

add_library(workload_checks STATIC checks.cpp)
target_link_libraries(workload_checks PUBLIC test_support)
target_compile_definitions(workload_checks PRIVATE
  "PLUGIN_DIR=\"${PROJECT_BINARY_DIR}/${GPUBENCH_PLUGIN_DIR}\"")

add_doctest(workloads_test profile_test.cpp shortcuts_test.cpp workloads_test.cpp)
target_link_libraries(workloads_test PRIVATE workload_checks)
