#include "pipeline.hpp"

#include <fmt/format.h>

namespace gpubench::vulkan {
namespace {

/// A driver need not notice any of this.
void check_limits(const std::string& file, const spirv_module& compiled, const gb_device& device) {
  if (compiled.uses_f64 && (device.flags & GB_DEVICE_F64) == 0) {
    throw unsupported(fmt::format("{} uses double, which the device lacks", file));
  }
  if (compiled.group_memory_bytes > device.max_group_memory_bytes) {
    throw unsupported(fmt::format("{} needs {} bytes of group memory; the device has {}", file,
                                  compiled.group_memory_bytes, device.max_group_memory_bytes));
  }
  const glsl::triple& group = compiled.interface.group;
  const std::uint64_t items = std::uint64_t{group[0]} * group[1] * group[2];
  if (items > device.max_group_items) {
    throw unsupported(fmt::format("{} has groups of {} items; the device allows {}", file, items,
                                  device.max_group_items));
  }
}

}  // namespace

pipeline::pipeline(const device& owner, const compilation& request, const spirv_module& compiled)
    : shader_program(request, compiled.interface) {
  check_limits(file, compiled, owner.traits());
  VkDevice device = owner.handle();
  const std::string doing = "building a pipeline for " + file;

  std::vector<VkDescriptorSetLayoutBinding> bindings;
  bindings.reserve(interface.blocks.size());
  for (const glsl::block& block : interface.blocks) {
    if (std::ranges::count(interface.blocks, block.binding, &glsl::block::binding) > 1) {
      throw std::invalid_argument(fmt::format(
          "{} has both a storage and a uniform block at binding {}", file, block.binding));
    }
    bindings.push_back({block.binding, descriptor_type(block), 1, VK_SHADER_STAGE_COMPUTE_BIT});
  }
  set_layout = create(device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .bindingCount = count_of(bindings),
                       .pBindings = bindings.data()},
                      doing);
  VkDescriptorSetLayout only_set = set_layout.get();
  layout = create(device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                  {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                   .setLayoutCount = 1,
                   .pSetLayouts = &only_set},
                  doing);

  const auto shader = create(device, vkCreateShaderModule, vkDestroyShaderModule,
                             {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                              .codeSize = compiled.words.size() * sizeof(std::uint32_t),
                              .pCode = compiled.words.data()},
                             doing);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader.get(),
                .pName = "main"},
      .layout = layout.get()};
  VkPipeline created = nullptr;
  check(vkCreateComputePipelines(device, nullptr, 1, &info, nullptr, &created), doing);
  handle = {created, {device, vkDestroyPipeline}};
}

}  // namespace gpubench::vulkan
