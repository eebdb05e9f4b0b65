#include "lib/cpu/processor.hpp"

#include <gpubench/ext/native.h>

namespace gpubench::cpu {

std::vector<instruction_set> runnable_instruction_sets() {
  std::vector<instruction_set> sets;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    sets.push_back({GB_ISA_AVX512, 64});
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    sets.push_back({GB_ISA_AVX2, 32});
  }
#endif
  sets.push_back({GB_ISA_GENERIC, 16});
  sets.push_back(scalar_only);
  return sets;
}

topology allowed_topology() {
  hwloc_topology_t handle = nullptr;
  if (hwloc_topology_init(&handle) != 0) {
    throw std::runtime_error("hwloc could not start");
  }
  topology owned(handle, &hwloc_topology_destroy);
  hwloc_topology_set_flags(
      handle, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING);
  if (hwloc_topology_load(handle) != 0) {
    throw std::runtime_error("hwloc could not read the machine's topology");
  }
  return owned;
}

device_description describe_processor(std::uint32_t threads, instruction_set widest) {
  static const topology machine = allowed_topology();
  hwloc_obj* package = hwloc_get_obj_by_type(machine.get(), HWLOC_OBJ_PACKAGE, 0);
  const char* model =
      package != nullptr ? hwloc_obj_get_info_by_name(package, "CPUModel") : nullptr;
  return {.name = model != nullptr ? model : "processor",
          .driver = widest.name,
          .abilities = {GB_FORM_CPU, GB_NATIVE_CPU},
          .traits = {.kind = GB_DEVICE_CPU,
                     .flags = GB_DEVICE_F64,
                     .memory_kinds = GB_MEMORY_WRAPPED,
                     .compute_units = threads,
                     .simd_bytes = widest.simd_bytes,
                     .memory_bytes = hwloc_get_root_obj(machine.get())->total_memory,
                     .binding_alignment_bytes = 1}};
}

}  // namespace gpubench::cpu
