# A folder of tests for each layer of the host.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/[^/]*$")
add_doctest(host_tests ${sources})
target_link_libraries(host_tests PRIVATE host_formats host_measure rapidcheck)
