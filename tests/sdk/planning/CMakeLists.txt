add_doctest(planning_test shape_test.cpp verdict_test.cpp)
target_link_libraries(planning_test PRIVATE gpubench::sdk)
