file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_doctest(cli_tests ${sources})
