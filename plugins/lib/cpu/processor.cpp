#include "lib/cpu/processor.hpp"

#include <gpubench/ext/native.h>

#include <gpubench/internal/cpu_model.hpp>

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

device_description describe_processor(std::uint32_t threads, instruction_set widest) {
  static const topology machine = allowed_topology();
  static const std::string model = cpu_model(machine);
  return {.name = model.empty() ? "processor" : model,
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
