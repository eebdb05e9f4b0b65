#include "lib/glad/vulkan_instance.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

#include "lib/loader/library.hpp"

namespace gpubench {

vulkan_instance start_vulkan() {
  // It says why it cannot be loaded, which glad does not.
  const library loader("libvulkan.so.1", "Install the Vulkan loader (apt install libvulkan1)");
  if (gladLoaderLoadVulkan(nullptr, nullptr, nullptr) < GLAD_MAKE_VERSION(1, 1)) {
    throw unsupported("the Vulkan loader, libvulkan.so.1, is older than 1.1");
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "gpubench",
                                      .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application};
  VkInstance created = nullptr;
  const VkResult result = vkCreateInstance(&info, nullptr, &created);
  if (result == VK_SUCCESS) {
    gladLoaderLoadVulkan(created, nullptr, nullptr);
  } else if (result != VK_ERROR_INCOMPATIBLE_DRIVER) {
    throw unsupported(fmt::format("Vulkan does not start (VkResult {})", static_cast<int>(result)));
  }
  return {result == VK_SUCCESS ? created : nullptr,
          [](VkInstance open) { vkDestroyInstance(open, nullptr); }};
}

}  // namespace gpubench
