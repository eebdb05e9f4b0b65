/* ABI 1 on 64-bit targets: each field's offset and size, and each constant. Lines are only ever
 * added. It is compiled as C and as C++. */
#include <assert.h>
#include <gpubench/ext/device_idle.h>
#include <gpubench/ext/files.h>
#include <gpubench/ext/native.h>
#include <gpubench/ext/program_info.h>
#include <gpubench/plugin.h>
#include <gpubench/random.h>

#define AT(type, field, offset, bytes) \
  static_assert(offsetof(type, field) == (offset) && sizeof(((type*)0)->field) == (bytes), #field)
#define IS(name, value) static_assert((name) == (value), #name)

/* NOLINTBEGIN(bugprone-sizeof-expression): pointer fields have sizes too */
IS(GB_ABI_MAJOR, 1);

AT(gb_device_sink, context, 8, 8);
AT(gb_device_sink, add, 16, 8);

AT(gb_allocation, kind, 4, 4);
AT(gb_allocation, bytes, 8, 8);
AT(gb_allocation, wrapped, 16, 8);

AT(gb_compilation, kernel, 8, 8);
AT(gb_compilation, form, 16, 8);
AT(gb_compilation, group, 24, 12);

AT(gb_backend, name, 8, 8);
AT(gb_backend, description, 16, 8);
AT(gb_backend, options, 24, 8);
AT(gb_backend, option_count, 32, 8);
AT(gb_backend, context, 40, 8);
AT(gb_backend, list_devices, 48, 8);
AT(gb_backend, open, 56, 8);
AT(gb_backend, close, 64, 8);
AT(gb_backend, allocate, 72, 8);
AT(gb_backend, release_memory, 80, 8);
AT(gb_backend, write, 88, 8);
AT(gb_backend, read, 96, 8);
AT(gb_backend, copy, 104, 8);
AT(gb_backend, map, 112, 8);
AT(gb_backend, unmap, 120, 8);
AT(gb_backend, compile, 128, 8);
AT(gb_backend, release_program, 136, 8);
AT(gb_backend, record, 144, 8);
AT(gb_backend, run, 152, 8);
AT(gb_backend, read_timestamps, 160, 8);
AT(gb_backend, release_batch, 168, 8);
AT(gb_backend, extension, 176, 8);

AT(gb_sink, context, 8, 8);
AT(gb_sink, write, 16, 8);

AT(gb_binding, kind, 4, 4);
AT(gb_binding, memory, 8, 8);
AT(gb_binding, offset_bytes, 16, 8);
AT(gb_binding, bytes, 24, 8);
AT(gb_binding, value, 32, 8);

AT(gb_command, kind, 4, 4);
AT(gb_command, repeat, 8, 8);
AT(gb_command, flags, 16, 4);
AT(gb_command, pattern, 20, 4);
AT(gb_command, bindings, 24, 8);
AT(gb_command, binding_count, 32, 8);
AT(gb_command, program, 40, 8);
AT(gb_command, items, 48, 24);
AT(gb_command, first_item, 72, 24);
AT(gb_command, group, 96, 12);
AT(gb_command, extension_id, 112, 8);
AT(gb_command, extension, 120, 8);

AT(gb_recording, flags, 4, 4);
AT(gb_recording, commands, 8, 8);
AT(gb_recording, command_count, 16, 8);
AT(gb_recording, iterations, 24, 8);

AT(gb_timing, device_ns, 8, 8);
AT(gb_timing, submit_ns, 16, 8);

AT(gb_device, kind, 4, 4);
AT(gb_device, name, 8, 8);
AT(gb_device, driver, 16, 8);
AT(gb_device, uuid, 24, 8);
AT(gb_device, pci, 32, 8);
AT(gb_device, abilities, 40, 8);
AT(gb_device, ability_count, 48, 8);
AT(gb_device, flags, 56, 4);
AT(gb_device, memory_kinds, 60, 4);
AT(gb_device, compute_units, 64, 4);
AT(gb_device, simd_bytes, 68, 4);
AT(gb_device, memory_bytes, 72, 8);
AT(gb_device, free_memory_bytes, 80, 8);
AT(gb_device, cache_bytes, 88, 8);
AT(gb_device, max_buffer_bytes, 96, 8);
AT(gb_device, max_binding_bytes, 104, 8);
AT(gb_device, binding_alignment_bytes, 112, 8);
AT(gb_device, max_group_memory_bytes, 120, 8);
AT(gb_device, max_groups, 128, 24);
AT(gb_device, max_loop_iterations, 152, 8);
AT(gb_device, max_group, 160, 12);
AT(gb_device, max_group_items, 172, 4);
AT(gb_device, default_group_items, 176, 4);
AT(gb_device, max_buffer_arguments, 180, 4);

AT(gb_native_call, thread_count, 4, 4);
AT(gb_native_call, context, 8, 8);
AT(gb_native_call, device, 16, 8);
AT(gb_native_call, queue, 24, 8);
AT(gb_native_call, buffers, 32, 8);
AT(gb_native_call, buffer_bytes, 40, 8);
AT(gb_native_call, buffer_count, 48, 8);

AT(gb_native_step, flags, 4, 4);
AT(gb_native_step, context, 8, 8);
AT(gb_native_step, prepare, 16, 8);
AT(gb_native_step, call, 24, 8);

AT(gb_source, name, 8, 8);
AT(gb_source, text, 16, 8);

AT(gb_constant, name, 8, 8);
AT(gb_constant, text, 16, 8);
AT(gb_constant, integer, 24, 8);

AT(gb_parameter, kind, 4, 4);
AT(gb_parameter, name, 8, 8);
AT(gb_parameter, element, 16, 4);
AT(gb_parameter, lanes, 20, 4);
AT(gb_parameter, length, 24, 8);

AT(gb_cpu_call, argument_count, 4, 4);
AT(gb_cpu_call, arguments, 8, 8);
AT(gb_cpu_call, argument_bytes, 16, 8);
AT(gb_cpu_call, constants, 24, 8);
AT(gb_cpu_call, constant_count, 32, 8);
AT(gb_cpu_call, items, 40, 24);
AT(gb_cpu_call, first_item, 64, 24);
AT(gb_cpu_call, thread, 88, 4);
AT(gb_cpu_call, thread_count, 92, 4);

AT(gb_cpu_entry, isa, 8, 8);
AT(gb_cpu_entry, function, 16, 8);

AT(gb_form, id, 8, 8);
AT(gb_form, source, 16, 8);
AT(gb_form, headers, 24, 8);
AT(gb_form, header_count, 32, 8);
AT(gb_form, entry, 40, 8);
AT(gb_form, options, 48, 8);
AT(gb_form, cpu_entries, 56, 8);
AT(gb_form, cpu_entry_count, 64, 8);

AT(gb_kernel, flags, 4, 4);
AT(gb_kernel, name, 8, 8);
AT(gb_kernel, parameters, 16, 8);
AT(gb_kernel, parameter_count, 24, 8);
AT(gb_kernel, constants, 32, 8);
AT(gb_kernel, constant_count, 40, 8);
AT(gb_kernel, forms, 48, 8);
AT(gb_kernel, form_count, 56, 8);

AT(gb_option, type, 4, 4);
AT(gb_option, name, 8, 8);
AT(gb_option, description, 16, 8);
AT(gb_option, default_value, 24, 8);
AT(gb_option, minimum, 32, 8);
AT(gb_option, maximum, 40, 8);
AT(gb_option, choices, 48, 8);
AT(gb_option, choice_count, 56, 8);

AT(gb_tunable, name, 8, 8);
AT(gb_tunable, description, 16, 8);
AT(gb_tunable, variant, 24, 8);
AT(gb_tunable, candidates, 32, 8);
AT(gb_tunable, candidate_count, 40, 8);

AT(gb_setting, name, 8, 8);
AT(gb_setting, text, 16, 8);
AT(gb_setting, integer, 24, 8);
AT(gb_setting, real, 32, 8);

AT(gb_buffer, role, 4, 4);
AT(gb_buffer, name, 8, 8);
AT(gb_buffer, element, 16, 4);
AT(gb_buffer, element_bytes, 20, 4);
AT(gb_buffer, count, 24, 8);

AT(gb_argument, kind, 4, 4);
AT(gb_argument, buffer, 8, 8);
AT(gb_argument, offset_bytes, 16, 8);
AT(gb_argument, bytes, 24, 8);
AT(gb_argument, bytes_per_item, 32, 8);
AT(gb_argument, value, 40, 8);

AT(gb_step, kind, 4, 4);
AT(gb_step, repeat, 8, 8);
AT(gb_step, flags, 16, 4);
AT(gb_step, pattern, 20, 4);
AT(gb_step, arguments, 24, 8);
AT(gb_step, argument_count, 32, 8);
AT(gb_step, kernel, 40, 8);
AT(gb_step, items, 48, 24);
AT(gb_step, group, 72, 12);
AT(gb_step, extension_id, 88, 8);
AT(gb_step, extension, 96, 8);

AT(gb_work, arithmetic, 4, 4);
AT(gb_work, items, 8, 8);
AT(gb_work, bytes, 16, 8);
AT(gb_work, flops, 24, 8);

AT(gb_plan, buffers, 8, 8);
AT(gb_plan, buffer_count, 16, 8);
AT(gb_plan, steps, 24, 8);
AT(gb_plan, step_count, 32, 8);
AT(gb_plan, work, 40, 8);
AT(gb_plan, max_passes, 48, 8);
AT(gb_plan, tuning, 56, 8);
AT(gb_plan, tuning_count, 64, 8);
AT(gb_plan, profile, 72, 8);

AT(gb_plugin, abi_major, 4, 4);
AT(gb_plugin, abi_minor, 8, 4);
AT(gb_plugin, name, 16, 8);
AT(gb_plugin, version, 24, 8);
AT(gb_plugin, compiler, 32, 8);
AT(gb_plugin, backends, 40, 8);
AT(gb_plugin, backend_count, 48, 8);
AT(gb_plugin, workloads, 56, 8);
AT(gb_plugin, workload_count, 64, 8);

AT(gb_variant, name, 8, 8);
AT(gb_variant, description, 16, 8);
AT(gb_variant, needs, 24, 8);
AT(gb_variant, need_count, 32, 8);

AT(gb_case, variant, 8, 8);
AT(gb_case, size, 16, 8);
AT(gb_case, seed, 24, 8);
AT(gb_case, device, 32, 8);
AT(gb_case, settings, 40, 8);
AT(gb_case, setting_count, 48, 8);

AT(gb_outcome, initial, 8, 8);
AT(gb_outcome, result, 16, 8);
AT(gb_outcome, passes, 24, 8);
AT(gb_outcome, timestamps_ns, 32, 8);
AT(gb_outcome, timestamp_pairs, 40, 8);
AT(gb_outcome, submit_ns, 48, 8);
AT(gb_outcome, query_ns, 56, 8);

AT(gb_verdict, checked, 8, 8);
AT(gb_verdict, mismatches, 16, 8);
AT(gb_verdict, first_mismatch, 24, 8);
AT(gb_verdict, expected, 32, 8);
AT(gb_verdict, actual, 40, 8);
AT(gb_verdict, max_abs_error, 48, 8);
AT(gb_verdict, sum_rel_error, 56, 8);
AT(gb_verdict, expected_bits, 64, 8);
AT(gb_verdict, actual_bits, 72, 8);

AT(gb_metric_sink, context, 8, 8);
AT(gb_metric_sink, add, 16, 8);

AT(gb_workload, flags, 4, 4);
AT(gb_workload, name, 8, 8);
AT(gb_workload, description, 16, 8);
AT(gb_workload, size_unit, 24, 8);
AT(gb_workload, revision, 32, 8);
AT(gb_workload, default_sizes, 40, 8);
AT(gb_workload, default_size_count, 48, 8);
AT(gb_workload, variants, 56, 8);
AT(gb_workload, variant_count, 64, 8);
AT(gb_workload, parameters, 72, 8);
AT(gb_workload, parameter_count, 80, 8);
AT(gb_workload, tunables, 88, 8);
AT(gb_workload, tunable_count, 96, 8);
AT(gb_workload, context, 104, 8);
AT(gb_workload, sizes_for, 112, 8);
AT(gb_workload, create, 120, 8);
AT(gb_workload, destroy, 128, 8);
AT(gb_workload, fill, 136, 8);
AT(gb_workload, prepare_check, 144, 8);
AT(gb_workload, check, 152, 8);
AT(gb_workload, finish, 160, 8);
AT(gb_workload, extension, 168, 8);

IS(GB_MAP_READ, 0);
IS(GB_MAP_WRITE, 1);

IS(GB_OK, 0);
IS(GB_UNSUPPORTED, 1);
IS(GB_ERROR, 2);
IS(GB_DEVICE_LOST, 3);
IS(GB_WRONG_RESULT, 4);

IS(GB_OPAQUE, 0);
IS(GB_I8, 1);
IS(GB_U8, 2);
IS(GB_I16, 3);
IS(GB_U16, 4);
IS(GB_I32, 5);
IS(GB_U32, 6);
IS(GB_I64, 7);
IS(GB_U64, 8);
IS(GB_F16, 9);
IS(GB_F32, 10);
IS(GB_F64, 11);

IS(GB_RECORD_TIMED, 1);

IS(GB_DEVICE_CPU, 0);
IS(GB_DEVICE_GPU, 1);
IS(GB_DEVICE_ACCELERATOR, 2);

IS(GB_DEVICE_INTEGRATED, 1);
IS(GB_DEVICE_SOFTWARE, 2);
IS(GB_DEVICE_F64, 4);
IS(GB_DEVICE_CLOCK, 8);
IS(GB_DEVICE_LOOSE_SINE, 16);
IS(GB_DEVICE_REFERENCE, 32);
IS(GB_DEVICE_EMULATED_F64, 64);

IS(GB_MEMORY_DEVICE, 1);
IS(GB_MEMORY_PINNED, 2);
IS(GB_MEMORY_MAPPABLE, 4);
IS(GB_MEMORY_WRAPPED, 8);

IS(GB_NATIVE_ENQUEUE_ONLY, 1);

IS(GB_PARAMETER_IN, 0);
IS(GB_PARAMETER_OUT, 1);
IS(GB_PARAMETER_INOUT, 2);
IS(GB_PARAMETER_VALUE, 3);
IS(GB_PARAMETER_SHARED, 4);

IS(GB_KERNEL_FAST_MATH, 1);

IS(GB_OPTION_INTEGER, 0);
IS(GB_OPTION_REAL, 1);
IS(GB_OPTION_CHOICE, 2);
IS(GB_OPTION_TEXT, 3);
IS(GB_OPTION_FILE, 4);

IS(GB_ROLE_INPUT, 0);
IS(GB_ROLE_OUTPUT, 1);
IS(GB_ROLE_INOUT, 2);
IS(GB_ROLE_SCRATCH, 3);

IS(GB_ARGUMENT_BUFFER, 0);
IS(GB_ARGUMENT_VALUE, 1);
IS(GB_ARGUMENT_GROUP_MEMORY, 2);

IS(GB_STEP_DISPATCH, 0);
IS(GB_STEP_FILL, 1);
IS(GB_STEP_COPY, 2);
IS(GB_STEP_EXTENSION, 3);

IS(GB_STEP_TIMESTAMPS, 1);

IS(GB_WORKLOAD_UNCHECKED, 1);
IS(GB_WORKLOAD_CONFORMANCE, 2);

IS(GB_MAX_DEFAULT_SIZES, 64);

/* Since 1.1. */
static_assert(GB_ABI_MINOR >= 1, "GB_ABI_MINOR");

AT(gb_host, abi_major, 4, 4);
AT(gb_host, abi_minor, 8, 4);
AT(gb_host, version, 16, 8);
AT(gb_host, plugin_path, 24, 8);
AT(gb_host, context, 32, 8);
AT(gb_host, extension, 40, 8);

AT(gb_component, kind, 8, 8);
AT(gb_component, name, 16, 8);
AT(gb_component, table, 24, 8);

AT(gb_plugin, components, 72, 8);
AT(gb_plugin, component_count, 80, 8);
AT(gb_plugin, context, 88, 8);
AT(gb_plugin, init, 96, 8);
AT(gb_plugin, extension, 104, 8);

AT(gb_ext_files, paths, 8, 8);
AT(gb_ext_files, path_count, 16, 8);

AT(gb_program_info, ignored_flags, 4, 4);

AT(gb_ext_device_idle, wait, 8, 8);
AT(gb_ext_program_info, describe, 8, 8);

/* C cannot compare strings while it compiles. */
#ifdef __cplusplus
#define ID(name, text) static_assert(__builtin_strcmp(name, text) == 0, #name)
ID(GB_COMPONENT_BACKEND, "gpubench.backend/1");
ID(GB_COMPONENT_WORKLOAD, "gpubench.workload/1");
ID(GB_EXT_FILES, "gpubench.files/1");
ID(GB_EXT_PROGRAM_INFO, "gpubench.program_info/1");
#endif
/* NOLINTEND(bugprone-sizeof-expression) */
