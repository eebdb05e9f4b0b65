// What GL does not state of a GPU, inferred from what it does.
#pragma once

#include <cstdint>
#include <string>

namespace gpubench::gl {

struct hardware_facts {
  bool integrated = false;
  bool has_f64 = true;  ///< in hardware: desktop GL has doubles either way
};

struct hardware_clues {
  std::string renderer;
  std::string pci;                    ///< its address, or empty
  bool is_platform_device = false;    ///< part of a system on a chip
  std::uint64_t dedicated_bytes = 0;  ///< 0 where the driver states none
};

/// For when there is no Vulkan driver to ask.
hardware_facts infer_hardware(const hardware_clues& device);

}  // namespace gpubench::gl
