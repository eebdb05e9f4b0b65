// The current GL context's device, as Vulkan sees it.
#pragma once

#include "hardware.hpp"
#include "lib/glad/vulkan_instance.hpp"

namespace gpubench::gl {

class vulkan_twin {
 public:
  /// Throws `unsupported` if no Vulkan driver offers the device.
  explicit vulkan_twin(bool software);

  [[nodiscard]] VkInstance instance() const { return instance_.get(); }
  [[nodiscard]] VkPhysicalDevice handle() const { return handle_; }
  [[nodiscard]] hardware_facts facts() const;

 private:
  vulkan_instance instance_;
  VkPhysicalDevice handle_;
};

}  // namespace gpubench::gl
