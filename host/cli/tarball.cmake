# CPack script: makes the staged tree of a tarball run without the builder's libraries. Each gets a
# folder of its own, which the launcher adds to the search path where the system lacks that library.
cmake_policy(VERSION 4.4)
if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}")
set(bundle "${CPACK_GPUBENCH_PLUGIN_DIR}/bundled")
set(licences "${prefix}/share/gpubench/licences")

# Copies a Debian package's copyright file, and the common licences that it refers to.
function(add_licence package)
  set(copyright "/usr/share/doc/${package}/copyright")
  if(NOT EXISTS "${copyright}")
    return()
  endif()
  execute_process(COMMAND dpkg-query -W -f "\${source:Package} \${source:Version}\n" "${package}"
                  OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "[^\n]+" source "${source}")
  file(APPEND "${licences}/README" "${package}: from the source package ${source}\n")
  file(READ "${copyright}" text)
  file(WRITE "${licences}/${package}" "${text}")
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
  foreach(file IN LISTS common)
    if(EXISTS "${file}")
      file(COPY "${file}" DESTINATION "${licences}/common" FOLLOW_SYMLINK_CHAIN)
    endif()
  endforeach()
endfunction()

function(add_licence_of library)
  # Debian 12 lists some of /usr/lib under /lib.
  string(REGEX REPLACE "^/usr/" "/" short "${library}")
  execute_process(COMMAND dpkg-query -S "${library}" "${short}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    add_licence("${CMAKE_MATCH_1}")
  elseif(library MATCHES "/(lib(gcc_s|gomp|stdc\\+\\+))\\.so")
    file(APPEND "${licences}/README" "${CMAKE_MATCH_1}: from GCC ${CPACK_GPUBENCH_COMPILER_VERSION}, under "
         "GPL-3 with the GCC Runtime Library Exception, both of which the file libgcc-s1 gives\n")
    add_licence(libgcc-s1)
  else()
    message(WARNING "No Debian package holds ${library}: add its licence before you pass the tarball on")
  endif()
endfunction()

# Every system has the C library. The backends load their APIs at run time: the GL and Vulkan loaders
# come with their drivers, and OpenCL's often does not.
file(GLOB plugins "${prefix}/${CPACK_GPUBENCH_PLUGIN_DIR}/*.so")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/bin/gpubench-host" MODULES ${plugins}
     RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread)\\.so")
if(CPACK_GPUBENCH_OPENCL_LOADER)
  list(APPEND libraries "${CPACK_GPUBENCH_OPENCL_LOADER}.1")
endif()

cmake_host_system_information(RESULT system QUERY DISTRIB_PRETTY_NAME)
file(WRITE "${licences}/README"
     "Other projects' code in this tarball is unchanged. The source packages are those of ${system}.\n\n")
set(bundled "")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" library)
  file(MAKE_DIRECTORY "${prefix}/${bundle}/${name}")
  file(COPY_FILE "${library}" "${prefix}/${bundle}/${name}/${name}")
  execute_process(COMMAND "${CPACK_GPUBENCH_STRIP}" --strip-unneeded "${prefix}/${bundle}/${name}/${name}"
                  COMMAND_ERROR_IS_FATAL ANY)
  add_licence_of("${library}")
  list(APPEND bundled "${name}")
endforeach()
# These are compiled in.
foreach(package glslang-dev libhwy-dev libjs-chart.js opencl-clhpp-headers python3-glad spirv-tools)
  add_licence(${package})
endforeach()

file(WRITE "${prefix}/${bundle}/vendors/nvidia.icd" "libnvidia-opencl.so.1\n")
file(MAKE_DIRECTORY "${prefix}/libexec")
file(RENAME "${prefix}/bin/gpubench-host" "${prefix}/libexec/gpubench-host")
list(JOIN bundled " " bundled)
configure_file("${CMAKE_CURRENT_LIST_DIR}/launcher.sh.in" "${prefix}/bin/gpubench-host" @ONLY)
