add_doctest(examples_test examples_test.cpp)
target_compile_definitions(examples_test PRIVATE
  "HAVE_OPENBLAS=$<TARGET_EXISTS:openblas_sgemv>" "HAVE_CLBLAST=$<TARGET_EXISTS:clblast_had>")
