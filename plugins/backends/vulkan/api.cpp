#include "api.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

namespace gpubench::vulkan {

void check(VkResult result, std::string_view doing) {
  switch (result) {
    case VK_SUCCESS:
      return;
    case VK_ERROR_DEVICE_LOST:
      throw device_lost(fmt::format("the Vulkan device was lost while {}", doing));
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      throw unsupported(fmt::format("the host ran out of memory while {}", doing));
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      throw unsupported(fmt::format("the device ran out of memory while {}", doing));
    default:
      throw std::runtime_error(
          fmt::format("VkResult {} while {}", static_cast<int>(result), doing));
  }
}

}  // namespace gpubench::vulkan
