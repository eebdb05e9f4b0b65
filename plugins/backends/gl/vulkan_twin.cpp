#include "vulkan_twin.hpp"

#include <algorithm>
#include <gpubench/cpp/boundary.hpp>
#include <vector>

#include "device.hpp"

namespace gpubench::gl {
namespace {

/// llvmpipe and lavapipe share memory although their UUIDs differ.
VkPhysicalDevice same_device(VkInstance instance, bool software) {
  std::uint32_t count = 0;
  std::vector<VkPhysicalDevice> devices;
  if (instance != nullptr && vkEnumeratePhysicalDevices(instance, &count, nullptr) == VK_SUCCESS) {
    devices.resize(count);
    vkEnumeratePhysicalDevices(instance, &count, devices.data());
    devices.resize(count);
  }
  for (VkPhysicalDevice each : devices) {
    VkPhysicalDeviceIDProperties identity{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &identity};
    vkGetPhysicalDeviceProperties2(each, &all);
    if (software ? all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
                 : std::ranges::equal(identity.deviceUUID, device_uuid())) {
      return each;
    }
  }
  throw unsupported("no Vulkan driver offers this device");
}

}  // namespace

vulkan_twin::vulkan_twin(bool software)
    : instance_(start_vulkan()), handle_(same_device(instance_.get(), software)) {}

hardware_facts vulkan_twin::facts() const {
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(handle_, &properties);
  VkPhysicalDeviceFeatures features{};
  vkGetPhysicalDeviceFeatures(handle_, &features);
  return {.integrated = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
          .has_f64 = features.shaderFloat64 == VK_TRUE};
}

}  // namespace gpubench::gl
