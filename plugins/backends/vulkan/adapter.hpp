// The loader's instance and the physical devices that it offers.
#pragma once

#include <gpubench/cpp/session.hpp>

#include "api.hpp"
#include "lib/devices/enumeration.hpp"

namespace gpubench::vulkan {

/// A physical device with Vulkan 1.2 and a compute queue.
struct adapter {
  VkPhysicalDevice handle = nullptr;
  device_description description;
  std::vector<const char*> extensions;  ///< to enable
  VkPhysicalDeviceMemoryProperties memory{};
  std::uint32_t queue_family = 0;
  std::uint64_t tick_mask = 0;  ///< the valid bits of a timestamp; 0 if the queue has none
  double tick_ns = 0;
};

class instance {
 public:
  /// Having no driver is no error: there are then no adapters.
  instance();

  [[nodiscard]] const device_enumeration<adapter>& adapters() const { return adapters_; }

 private:
  std::unique_ptr<VkInstance_T, void (*)(VkInstance)> handle_;
  device_enumeration<adapter> adapters_;
};

}  // namespace gpubench::vulkan
