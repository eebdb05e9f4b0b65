# Functions that build plugins. docs/workloads.md describes their use.

# Where a target's generated files go; the folder is on its include path.
function(_gpubench_generated_dir target result)
  get_target_property(binary_dir ${target} BINARY_DIR)
  set(dir "${binary_dir}/${target}.generated")
  target_include_directories(${target} SYSTEM PRIVATE "${dir}")
  set(${result} "${dir}" PARENT_SCOPE)
endfunction()

# gpubench_embed(<target> <file>...)
# For a text file blur.cl, `#include "blur.cl.h"` gives `const gb_source blur_cl`.
function(gpubench_embed target)
  _gpubench_generated_dir(${target} dir)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file FILENAME name)
    get_property(embedded TARGET ${target} PROPERTY GPUBENCH_EMBEDDED)
    if(file IN_LIST embedded)
      continue()
    endif()
    set_property(TARGET ${target} APPEND PROPERTY GPUBENCH_EMBEDDED "${file}")
    string(MAKE_C_IDENTIFIER "${name}" symbol)
    add_custom_command(
      OUTPUT "${dir}/${name}.h"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DOUTPUT=${dir}/${name}.h" "-DSYMBOL=${symbol}"
              -P "${script}"
      DEPENDS "${file}" "${script}"
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${dir}/${name}.h")
  endforeach()
endfunction()

# Adds a source whose code gets timed, so it is optimised whatever the build type. SCALAR turns
# vectorisation off.
function(_gpubench_add_timed_source target path)
  cmake_parse_arguments(PARSE_ARGV 2 arg SCALAR "" OPTIONS)
  set(options -O3 -fno-math-errno -fno-trapping-math -ffp-contract=fast -falign-loops=64
              ${arg_OPTIONS})
  if(arg_SCALAR)
    list(APPEND options -fno-tree-vectorize -fno-tree-slp-vectorize)
  endif()
  target_sources(${target} PRIVATE "${path}")
  set_source_files_properties("${path}" PROPERTIES COMPILE_OPTIONS "${options}"
                                                   SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# gpubench_add_kernel(<target> ITEM|GROUP|ELEMENTWISE <file> [NAME <name>] [HEADERS <file>...]
#                     [DEFINES <macro>=<text>...])
# Embeds portable text and compiles it as C++. `#include "<name>.kernel.h"` gives <name>_kernel().
# The name defaults to the file's stem. An ELEMENTWISE file is the last header of the group kernel
# elementwise.gbk, which says what it must define.
function(gpubench_add_kernel target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ITEM;GROUP;ELEMENTWISE;NAME" "HEADERS;DEFINES")
  set(main ${arg_ITEM} ${arg_GROUP} ${arg_ELEMENTWISE})
  list(LENGTH main main_count)
  if(arg_UNPARSED_ARGUMENTS OR NOT main_count EQUAL 1)
    message(FATAL_ERROR
            "gpubench_add_kernel takes one file, after ITEM, GROUP or ELEMENTWISE; got: ${ARGN}")
  endif()
  set(name "${arg_NAME}")
  if(NOT name)
    cmake_path(GET main STEM name)
  endif()
  string(MAKE_C_IDENTIFIER "${name}" name)
  set(templates "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  if(arg_ELEMENTWISE)
    list(APPEND main "${templates}/elementwise.gbk")
  endif()
  _gpubench_generated_dir(${target} dir)

  foreach(part embedded_includes text_includes file_symbols defines undefines define_constants)
    set(${part} "")
  endforeach()
  foreach(file IN LISTS arg_HEADERS main)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file FILENAME file_name)
    string(MAKE_C_IDENTIFIER "${file_name}" symbol)
    gpubench_embed(${target} "${file}")
    string(APPEND embedded_includes "#include \"${file_name}.h\"\n")
    string(APPEND text_includes "#include \"${file}\"\n")
    string(APPEND file_symbols "${symbol}, ")
  endforeach()
  foreach(define IN LISTS arg_DEFINES)
    if(NOT define MATCHES "^([A-Za-z_][A-Za-z0-9_]*)=(.+)$")
      message(FATAL_ERROR "DEFINES takes <macro>=<text>; got: ${define}")
    endif()
    string(APPEND defines "#define ${CMAKE_MATCH_1} ${CMAKE_MATCH_2}\n")
    string(APPEND undefines "#undef ${CMAKE_MATCH_1}\n")
    string(APPEND define_constants
           "  found.constant(\"${CMAKE_MATCH_1}\", 0, \"${CMAKE_MATCH_2}\");\n")
  endforeach()

  set(flavour "")
  if(NOT arg_ITEM)
    set(flavour "#define GB_COMPILING_GROUP_KERNEL")
  endif()
  configure_file("${templates}/kernel.h.in" "${dir}/${name}.kernel.h" @ONLY)
  _gpubench_add_kernel_source("${dir}/${name}.kernel.cpp")
  if(arg_ITEM)
    set(flavour "#define GB_COMPILING_SCALAR_ENTRY")
    _gpubench_add_kernel_source("${dir}/${name}.scalar.cpp" SCALAR)
  endif()
endfunction()

# Fills the template from the caller's variables, and adds it as a timed source.
function(_gpubench_add_kernel_source path)
  configure_file("${templates}/kernel.cpp.in" "${path}" @ONLY)
  _gpubench_add_timed_source(${target} "${path}" ${ARGN}
                             OPTIONS -Wno-unused-parameter -Wno-missing-field-initializers)
endfunction()

# gpubench_add_highway_source(<target> <file>)
# Adds a source that starts with <gpubench/cpp/highway.hpp>, and links Highway. It is compiled
# twice: for the vector instruction sets, and for one lane with vectorisation off.
function(gpubench_add_highway_source target file)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(gpubench_hwy QUIET IMPORTED_TARGET libhwy)
  if(NOT gpubench_hwy_FOUND)
    message(FATAL_ERROR "${target} needs Highway, which pkg-config did not find: install libhwy-dev")
  endif()
  target_link_libraries(${target} PRIVATE PkgConfig::gpubench_hwy)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  cmake_path(GET file STEM name)
  _gpubench_generated_dir(${target} dir)
  set(scalar "${dir}/${name}.unvectorised.cpp")
  file(CONFIGURE OUTPUT "${scalar}"
       CONTENT "#define GB_COMPILING_SCALAR_ENTRY\n#include \"${file}\"  // NOLINT\n")
  _gpubench_add_timed_source(${target} "${file}")
  _gpubench_add_timed_source(${target} "${scalar}" SCALAR)
  set_source_files_properties("${file}" "${scalar}" PROPERTIES
    COMPILE_DEFINITIONS "HWY_TARGET_INCLUDE=\"${file}\"")
endfunction()

# gpubench_add_plugin(<target> SOURCES <file>... [ITEM_KERNELS <file>...]
#                     [GROUP_KERNELS <file>...] [EMBED <file>...])
# Builds <target>.so, a plugin of workloads or a backend, which exports one symbol.
function(gpubench_add_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ITEM_KERNELS;GROUP_KERNELS;EMBED")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gpubench_add_plugin does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  add_library(${target} MODULE ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE gpubench::sdk)
  set_target_properties(${target} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                             CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE "GB_PLUGIN_NAME=\"${target}\""
                                               "GB_PLUGIN_VERSION=\"${PROJECT_VERSION}\"")
  # Without a build type nothing would be optimised, and CPU functions would time wrongly.
  target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O3>")
  target_link_options(${target} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  foreach(file IN LISTS arg_ITEM_KERNELS)
    gpubench_add_kernel(${target} ITEM "${file}")
  endforeach()
  foreach(file IN LISTS arg_GROUP_KERNELS)
    gpubench_add_kernel(${target} GROUP "${file}")
  endforeach()
  gpubench_embed(${target} ${arg_EMBED})
endfunction()
