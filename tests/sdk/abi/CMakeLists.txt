# v1/ is frozen: the 1.0 headers, plugins that see nothing else, and files that the 1.0 host wrote.
# Every later host runs and reads them. As system headers, they are out of the linter's reach.
add_library(sdk_v1 INTERFACE)
target_include_directories(sdk_v1 SYSTEM INTERFACE v1)
# They count on other headers to bring this one in, which GCC 13's do not.
target_compile_options(sdk_v1 INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include cstdint>")

add_v1_plugin(v1_workload v1 v1/workload.c)
add_v1_plugin(v1_backend v1 v1/backend.c)
add_v1_plugin(v1_cpp_workload v1_cpp v1/workload.cpp)
add_v1_plugin(v1_cpp_backend v1_cpp v1/shuffled.cpp)

add_fixture(components SOURCES components.c)
add_fixture(fast_math SOURCES fast_math.cpp ITEM_KERNELS fast_math.gbk)
add_fixture(neighbour SOURCES neighbour.cpp)

add_library(abi_layout OBJECT layout.c)
target_link_libraries(abi_layout PRIVATE gpubench::sdk)

add_doctest(abi_tests abi_test.cpp growth_test.cpp)
target_compile_definitions(abi_tests PRIVATE "CLANG=\"${GPUBENCH_CLANG}\"")
