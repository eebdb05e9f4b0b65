# A folder of tests for each layer of the host.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/[^/]*$")
add_doctest(host_tests ${sources})
target_link_libraries(host_tests PRIVATE host_formats host_measure rapidcheck)
# RapidCheck uses std::aligned_storage, and Clang blames the code that instantiates it.
target_compile_options(host_tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# What a file in each layer is compiled with, for the test of the layers.
foreach(layer base stats results protocol measure worker config tuning sweep compare analysis formats
              cli)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/fixtures/layers/${layer}" CONTENT
"-I$<JOIN:$<TARGET_PROPERTY:host_${layer},INCLUDE_DIRECTORIES>,\n-I>
-D$<JOIN:$<TARGET_PROPERTY:host_${layer},COMPILE_DEFINITIONS>,\n-D>\n")
endforeach()
