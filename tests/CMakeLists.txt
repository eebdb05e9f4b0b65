find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
include(doctest)
find_program(GPUBENCH_CLANG NAMES clang++-22 clang++ REQUIRED DOC "A second compiler for the SDK's tests")

# Test code is built for a quick compile; benchmarks and fixtures set what they need.
set(TEST_OPTIMISATION -O0)

add_library(test_support STATIC support/generated.cpp support/main.cpp support/process.cpp
                                support/sweep.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC host_results doctest::doctest)
# Under Clang, doctest includes <ciso646>, which warns.
target_compile_options(test_support PUBLIC ${TEST_OPTIMISATION} $<$<CXX_COMPILER_ID:Clang>:-Wno-cpp>)
target_compile_definitions(test_support PUBLIC
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "BUILD_DIR=\"${PROJECT_BINARY_DIR}\""
  "HAVE_GPU_BACKENDS=$<BOOL:${GPUBENCH_GPU_BACKENDS}>" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# add_doctest(<target> <source>...): each test case becomes a CTest test. Those in the test suites
# "slow", "long" and "uninstrumented" get that label, which keeps them out of the quick or the
# sanitizer run.
# (doctest's own ADD_LABELS loses the label of a name with a comma.)
function(add_doctest target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE test_support)
  foreach(label quick slow long uninstrumented)
    set(filter "--test-suite=${label}")
    if(label STREQUAL quick)
      set(filter --test-suite-exclude=slow,long,uninstrumented)
    endif()
    doctest_discover_tests(${target} TEST_PREFIX "${target}: " TEST_SPEC "*" "${filter}"
      PROPERTIES TIMEOUT 1800 FAIL_REGULAR_EXPRESSION "test cases: +0 " LABELS ${label})
  endforeach()
endfunction()

# gpubench_add_plugin for a plugin that only tests load, from a folder of its own: see fixture_dir.
function(add_fixture target)
  gpubench_add_plugin(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fixtures/${target}")
endfunction()

# add_v1_plugin(<target> <folder> <source>...) builds against sdk_v1, into fixture_dir(<folder>).
function(add_v1_plugin target folder)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE sdk_v1)
  target_compile_definitions(${target} PRIVATE "GB_PLUGIN_NAME=\"${target}\"")
  set_target_properties(${target} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fixtures/${folder}")
endfunction()

file(GLOB_RECURSE parts CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM parts "${CMAKE_CURRENT_LIST_FILE}")
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
