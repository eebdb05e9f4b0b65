# The host times nothing of its own but memcpy, so it is built for a quick compile.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

add_library(host_libraries INTERFACE)
target_link_libraries(host_libraries INTERFACE gpubench::sdk fmt::fmt Boost::json)
target_compile_definitions(host_libraries INTERFACE "GPUBENCH_VERSION=\"${PROJECT_VERSION}\"")

# add_layer(<folder> <folder below it>...) makes the folder the target host_<folder>. Its include
# path holds a link to each of these folders and to no other, so a higher header cannot be found.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(host_${name} STATIC ${sources})
  set(view "${CMAKE_CURRENT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${name}" "${view}/${name}" SYMBOLIC)
  target_include_directories(host_${name} PUBLIC "${view}")
  list(TRANSFORM ARGN PREPEND host_)
  target_link_libraries(host_${name} PUBLIC host_libraries ${ARGN})
  if(NOT name STREQUAL worker)
    # The C library has these, so only a name that nothing defines keeps them from linking.
    target_compile_definitions(host_${name} PRIVATE dlopen=only_the_worker_loads_plugins
                                                    dlmopen=only_the_worker_loads_plugins_anywhere)
  endif()
  # formats is optimised less than the rest, so it cannot share their header.
  if(name MATCHES "^(base|formats)$")
    target_precompile_headers(host_${name} PRIVATE
      <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <numeric>
      <optional> <set> <span> <string> <variant> <vector> <boost/describe.hpp> <boost/json/value.hpp>
      <fmt/format.h> <fmt/ranges.h>)
  elseif(NOT name STREQUAL worker)
    target_precompile_headers(host_${name} REUSE_FROM host_base)
  endif()
endfunction()

add_layer(base)
add_layer(stats base)
add_layer(results stats)
add_layer(protocol results)

# The worker process.
add_layer(measure protocol)
add_layer(worker measure)

# The parent process.
add_layer(config protocol)
add_layer(tuning config)
add_layer(sweep tuning)
add_layer(compare sweep)
add_layer(analysis results)
add_layer(formats analysis compare)
add_layer(cli formats)

add_executable(gpubench-host main.cpp)
target_link_libraries(gpubench-host PRIVATE host_cli host_worker)
set_target_properties(gpubench-host PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# What the layers take from outside this folder.
target_link_libraries(host_base PRIVATE PkgConfig::hwloc Threads::Threads)
target_link_libraries(host_worker PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(host_worker PRIVATE BOOST_DLL_USE_STD_FS)
target_compile_definitions(host_sweep PRIVATE "GPUBENCH_PLUGIN_DIR=\"${GPUBENCH_PLUGIN_DIR}\"")
target_link_libraries(host_cli PRIVATE Boost::program_options)

file(GLOB probes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/host/*.gbk")
foreach(probe IN LISTS probes)
  gpubench_add_kernel(host_measure ITEM "${probe}")
endforeach()
gpubench_embed(host_config "${PROJECT_SOURCE_DIR}/configs/sweep.json")
set(sdk "${PROJECT_SOURCE_DIR}/sdk")
gpubench_embed(host_cli "${sdk}/templates/project.cmake" "${sdk}/templates/README.md"
               "${sdk}/examples/saxpy/saxpy.gbk" "${sdk}/examples/saxpy/workload.cpp"
               "${sdk}/examples/saxpy_c/workload.c")

find_file(CHART_JS chart.min.js REQUIRED
          PATHS /usr/share/javascript/chart.js "${PROJECT_SOURCE_DIR}/.cache/node_modules/chart.js/dist"
          DOC "Chart.js 3.9 as one script (the package libjs-chart.js)")
file(GLOB page CONFIGURE_DEPENDS formats/html/*.js formats/html/*.css formats/html/*.html)
gpubench_embed(host_formats "${CHART_JS}" ${page})
target_compile_options(host_formats PRIVATE $<$<CONFIG:Release>:-O1>)
