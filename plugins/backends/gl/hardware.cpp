#include "hardware.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace gpubench::gl {
namespace {

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
}

/// By the chip that Mesa names in brackets. An APU's memory and PCI address look like a card's.
bool is_amd_apu(std::string_view name) {
  return has_any(
      name, {"kaveri,", "kabini,", "mullins,", "carrizo,", "stoney,", "raven,", "raven2,",
             "renoir,", "vangogh,", "yellow_carp,", "rembrandt,", "raphael_mendocino,", "phoenix",
             "strix", "krackan", "gfx1036", "gfx1103", "gfx115"});
}

/// Under WSL2 there is no bus to look at, only Windows's name for the adapter.
bool is_integrated_under_d3d12(std::string_view name) {
  if (has_any(name, {"Intel"})) {
    return !has_any(name, {"Arc(TM) A", "Arc(TM) B5", "Arc(TM) Pro A", "Arc(TM) Pro B", "MAX"});
  }
  return has_any(name, {"Adreno"}) || (has_any(name, {"Radeon"}) && name.ends_with("Graphics)"));
}

bool is_integrated(const hardware_clues& device) {
  const std::string_view name = device.renderer;
  if (name.starts_with("D3D12 (")) {
    return is_integrated_under_d3d12(name);
  }
  if (has_any(name, {"Intel"})) {  // in a virtual machine, a card may be on the root bus too
    return device.pci.starts_with("0000:00:") && device.dedicated_bytes == 0;
  }
  return device.is_platform_device || name.ends_with("/integrated") || is_amd_apu(name);
}

bool lacks_f64(std::string_view name) {
  if (has_any(name, {"Intel"})) {  // Gen11 and the first Xe: Mesa's code names, then Windows's
    return has_any(name, {"(ICL", "(EHL", "(JSL", "(TGL", "(RKL", "(ADL", "(RPL", "(DG1", "(SG1",
                          "(DG2", "(ATS-M", "Iris(R) Xe", "Arc(TM) A"});
  }
  return name.starts_with("FD") || has_any(name, {"Adreno", "Apple M", "Mali", "V3D"});
}

}  // namespace

hardware_facts infer_hardware(const hardware_clues& device) {
  return {.integrated = is_integrated(device), .has_f64 = !lacks_f64(device.renderer)};
}

}  // namespace gpubench::gl
