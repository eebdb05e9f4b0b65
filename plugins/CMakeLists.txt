set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${GPUBENCH_PLUGIN_DIR}")
set(KERNELS "${PROJECT_SOURCE_DIR}/kernels")

# gpubench_add_plugin for a plugin that ships with the host. It may include its siblings' headers
# as "backends/..." or "workloads/...".
function(add_builtin_plugin target)
  gpubench_add_plugin(${target} ${ARGN})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/plugins")
  target_link_options(${target} PRIVATE LINKER:--no-undefined)
  install(TARGETS ${target} LIBRARY DESTINATION "${GPUBENCH_PLUGIN_DIR}")
endfunction()

# add_backend_library(<folder> [<source>...])
# The target backend_<folder>, whose headers its users include as "lib/<folder>/...".
function(add_backend_library folder)
  set(target backend_${folder})
  if(ARGN)
    add_library(${target} STATIC ${ARGN})
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} ${scope} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  target_link_libraries(${target} ${scope} gpubench::sdk)
endfunction()

file(GLOB parts CONFIGURE_DEPENDS lib/*/CMakeLists.txt backends/*/CMakeLists.txt
                                  workloads/*/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
