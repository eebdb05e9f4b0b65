add_doctest(package_tests archives_test.cpp package_test.cpp quickstart_test.cpp)
