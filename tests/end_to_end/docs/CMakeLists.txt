add_fixture(mistakes SOURCES mistakes.cpp ITEM_KERNELS chain.gbk)
target_compile_options(mistakes PRIVATE ${TEST_OPTIMISATION})

add_doctest(docs_test ci_recipe_test.cpp examples_test.cpp manual_test.cpp markdown.cpp)
add_dependencies(docs_test mistakes)
