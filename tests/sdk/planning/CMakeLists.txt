add_doctest(planning_test shape_test.cpp verdict_test.cpp)
target_link_libraries(planning_test PRIVATE gpubench::sdk)

add_executable(nonfinite nonfinite.cpp)
target_link_libraries(nonfinite PRIVATE gpubench::sdk)
add_test(NAME "planning_test: the rules for NaN and infinity hold" COMMAND nonfinite)

# add_fast_math_test(<compiler> <option>...)
function(add_fast_math_test compiler)
  cmake_path(GET compiler FILENAME name)
  list(JOIN ARGN " " options)
  string(MAKE_C_IDENTIFIER "nonfinite ${name}${options}" program)
  set(test "planning_test: the rules for NaN and infinity hold under ${name} ${options}")
  add_test(NAME "${test}"
           COMMAND sh -c "\"$@\" -o ${program} && ./${program}" sh "${compiler}" -std=c++20 -w ${ARGN}
                   "-I${PROJECT_SOURCE_DIR}/sdk/include" "${CMAKE_CURRENT_SOURCE_DIR}/nonfinite.cpp")
  set_tests_properties("${test}" PROPERTIES LABELS uninstrumented)
endfunction()

foreach(compiler g++ "${GPUBENCH_CLANG}")
  if(compiler)
    add_fast_math_test("${compiler}" -O2 -ffast-math)
    add_fast_math_test("${compiler}" -Ofast)
  endif()
endforeach()
