add_doctest(package_tests package_test.cpp)
