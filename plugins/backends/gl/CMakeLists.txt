if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
find_program(GLAD_EXECUTABLE glad REQUIRED DOC "The generator of glad 2 (package python3-glad)")

set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
set(loaders "")

# Generates glad/<api>.h and its source, offline, and adds both to `loaders`.
function(generate_loader api version)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "EXTENSIONS;OPTIONS")
  list(JOIN arg_EXTENSIONS "," extensions)
  set(files "${glad}/${api}/src/${api}.c" "${glad}/${api}/include/glad/${api}.h")
  add_custom_command(
    OUTPUT ${files}
    COMMAND "${GLAD_EXECUTABLE}" --quiet --reproducible --api ${api}${version}
            --extensions ${extensions} --out-path "${glad}/${api}" c ${arg_OPTIONS}
    COMMENT "Generating the ${api} loader"
    VERBATIM)
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "-w;-O0")
  set(loaders ${loaders} ${files} PARENT_SCOPE)
endfunction()

generate_loader(gl :core=4.3
  EXTENSIONS GL_AMD_pinned_memory GL_ARB_buffer_storage GL_EXT_memory_object
             GL_EXT_memory_object_fd GL_NV_shader_thread_group GL_NVX_gpu_memory_info)
generate_loader(vulkan =1.1 EXTENSIONS VK_KHR_external_memory_fd OPTIONS --loader)

gpubench_add_plugin(gl
  SOURCES allocator.cpp backend.cpp batch.cpp buffer.cpp context.cpp device.cpp program.cpp
          vulkan_memory.cpp ${loaders})
target_include_directories(gl SYSTEM PRIVATE "${glad}/gl/include" "${glad}/vulkan/include")
target_compile_definitions(gl PRIVATE EGL_NO_X11)
target_link_libraries(gl PRIVATE backend_devices backend_threads backend_glsl PkgConfig::egl ${CMAKE_DL_LIBS})
