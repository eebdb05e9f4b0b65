// Starting Vulkan, for its own backend and for GL's.
#pragma once

#include <glad/vulkan.h>

#include <memory>

namespace gpubench {

using vulkan_instance = std::unique_ptr<VkInstance_T, void (*)(VkInstance)>;

/// An instance for Vulkan 1.1 and 1.2, with glad's functions loaded for it; null if no driver is
/// installed. Throws `unsupported`, with what to install, if the loader is missing or too old.
vulkan_instance start_vulkan();

}  // namespace gpubench
