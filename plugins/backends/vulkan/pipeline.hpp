// A compute pipeline with its layouts.
#pragma once

#include "device.hpp"
#include "spirv.hpp"

namespace gpubench::vulkan {

struct pipeline : glsl::shader_program {
  /// Throws `unsupported` for a module that asks more than the device has.
  pipeline(const device& owner, const compilation& request, const spirv_module& compiled);

  owned<VkDescriptorSetLayout> set_layout;
  owned<VkPipelineLayout> layout;
  owned<VkPipeline> handle;
};

constexpr VkDescriptorType descriptor_type(const glsl::block& block) {
  return block.uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

}  // namespace gpubench::vulkan
