# v1/ is frozen: the 1.0 headers, and two plugins that see nothing else. Every later host runs them.
foreach(plugin workload backend)
  add_library(v1_${plugin} MODULE v1/${plugin}.c)
  target_include_directories(v1_${plugin} PRIVATE v1)
  set_target_properties(v1_${plugin} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fixtures/v1")
endforeach()

add_library(abi_layout OBJECT layout.c)
target_link_libraries(abi_layout PRIVATE gpubench::sdk)

add_doctest(abi_tests abi_test.cpp)
