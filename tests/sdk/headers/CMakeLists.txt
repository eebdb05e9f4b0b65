# A test for each SDK header and language: it compiles as the only line of a file.
set(include "${PROJECT_SOURCE_DIR}/sdk/include")
pkg_check_modules(hwy REQUIRED QUIET libhwy)

function(add_header_test header language standard extension)
  string(MAKE_C_IDENTIFIER "${header}" stem)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${stem}.${extension}")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#include <${header}>\n")
  # gpubench_add_highway_source tells highway.hpp the name of the file that includes it.
  add_test(NAME "sdk_headers: ${header} compiles alone as ${standard}"
           COMMAND "${CMAKE_${language}_COMPILER}" -std=${standard} -fsyntax-only -Werror
                   ${GPUBENCH_WARNINGS} "-I${include}" ${hwy_CFLAGS} ${hwloc_CFLAGS}
                   "-DHWY_TARGET_INCLUDE=\"${source}\"" "${source}")
  set_tests_properties("sdk_headers: ${header} compiles alone as ${standard}"
                       PROPERTIES LABELS uninstrumented)
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${include}" "${include}/*")
foreach(header IN LISTS headers)
  add_header_test(${header} CXX c++20 cpp)
  if(header MATCHES "\\.h$")
    add_header_test(${header} C c11 c)
  endif()
endforeach()
