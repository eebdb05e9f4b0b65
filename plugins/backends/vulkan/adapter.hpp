// The loader's instance and the physical devices that it offers.
#pragma once

#include <gpubench/cpp/session.hpp>

#include "api.hpp"
#include "lib/devices/enumeration.hpp"
#include "lib/glad/vulkan_instance.hpp"

namespace gpubench::vulkan {

/// A physical device with Vulkan 1.1 or later and a compute queue.
struct adapter {
  VkPhysicalDevice handle = nullptr;
  bool has_vulkan_1_2 = false;
  device_description description;
  std::vector<const char*> extensions;  ///< to enable
  VkPhysicalDeviceMemoryProperties memory{};
  std::uint64_t atom_bytes = 1;  ///< the unit in which non-coherent memory is flushed
  std::uint32_t queue_family = 0;
  std::uint64_t tick_mask = 0;  ///< the valid bits of a timestamp; 0 if the queue has none
  double tick_ns = 0;
};

class instance {
 public:
  /// Having no driver is no error: there are then no adapters. Having no loader is `unsupported`.
  instance();

  [[nodiscard]] const device_enumeration<adapter>& adapters() const { return adapters_; }

 private:
  vulkan_instance handle_;
  device_enumeration<adapter> adapters_;
};

}  // namespace gpubench::vulkan
