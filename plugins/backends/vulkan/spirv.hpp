// From GLSL to SPIR-V, and what a pipeline needs to know of the result.
#pragma once

#include "adapter.hpp"
#include "lib/glsl/launch.hpp"

namespace gpubench::vulkan {

struct spirv_module {
  std::vector<std::uint32_t> words;
  glsl::shader_interface interface;
  std::uint64_t group_memory_bytes = 0;
  bool uses_f64 = false;
};

/// Throws the compiler's log. The group limits and the version of SPIR-V are the target's.
spirv_module compile_to_spirv(const source_map& shader, const adapter& target);

/// Fills in all but `words`, from them.
void reflect(spirv_module& compiled);

}  // namespace gpubench::vulkan
