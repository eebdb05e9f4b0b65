# Loaders for GL and Vulkan. No plugin links to either, so it loads without them.
if(NOT GPUBENCH_GPU_BACKENDS)
  return()
endif()

find_program(GLAD_EXECUTABLE glad REQUIRED DOC "The generator of glad 2 (package python3-glad)")

# Generates glad/<name>.h and its source, offline, as the library backend_glad_<name>.
function(generate_loader name apis)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "EXTENSIONS;OPTIONS")
  list(JOIN arg_EXTENSIONS "," extensions)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(files "${folder}/src/${name}.c" "${folder}/include/glad/${name}.h")
  add_custom_command(
    OUTPUT ${files}
    COMMAND "${GLAD_EXECUTABLE}" --quiet --reproducible --merge --api ${apis}
            --extensions ${extensions} --out-path "${folder}" c ${arg_OPTIONS}
    COMMENT "Generating the ${name} loader"
    VERBATIM)
  add_library(backend_glad_${name} STATIC ${files})
  set_target_properties(backend_glad_${name} PROPERTIES C_VISIBILITY_PRESET hidden)
  target_compile_options(backend_glad_${name} PRIVATE -w -O0)
  target_include_directories(backend_glad_${name} SYSTEM PUBLIC "${folder}/include")
  target_link_libraries(backend_glad_${name} PUBLIC ${CMAKE_DL_LIBS})
endfunction()

generate_loader(gl gl:core=4.3,gles2=3.1
  EXTENSIONS GL_AMD_pinned_memory GL_ARB_buffer_storage GL_EXT_buffer_storage
             GL_EXT_disjoint_timer_query GL_EXT_memory_object GL_EXT_memory_object_fd
             GL_NV_shader_thread_group GL_NVX_gpu_memory_info)
generate_loader(vulkan vulkan=1.2 OPTIONS --loader
  EXTENSIONS VK_AMD_shader_core_properties2 VK_EXT_external_memory_host VK_EXT_memory_budget
             VK_EXT_pci_bus_info VK_KHR_8bit_storage VK_KHR_driver_properties
             VK_KHR_external_memory_fd VK_KHR_shader_float16_int8 VK_NV_shader_sm_builtins)

add_backend_library(glad vulkan_instance.cpp)
target_link_libraries(backend_glad PUBLIC backend_glad_vulkan PRIVATE backend_loader fmt::fmt)
