#include "device.hpp"

#include <algorithm>
#include <utility>

namespace gpubench::vulkan {
namespace {

constexpr VkPipelineStageFlags working_stages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags shader_access = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
constexpr VkAccessFlags transfer_access =
    VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;

void memory_barrier(VkCommandBuffer commands, VkPipelineStageFlags after,
                    VkPipelineStageFlags before, VkAccessFlags access) {
  const VkMemoryBarrier info{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = access & (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT),
      .dstAccessMask = access};
  vkCmdPipelineBarrier(commands, after, before, 0, 1, &info, 0, nullptr, 0, nullptr);
}

/// A user's own shader may want any feature, so all are on but those that slow every shader.
class feature_chain {
 public:
  explicit feature_chain(const adapter& chosen) {
    const auto is_enabled = [&](std::string_view extension) {
      return std::ranges::contains(chosen.extensions, extension);
    };
    if (chosen.has_vulkan_1_2) {
      add(of_1_2_);
      add(of_1_1_);
    } else {
      add(storage_16_);
    }
    if (is_enabled(VK_KHR_8BIT_STORAGE_EXTENSION_NAME)) {
      add(storage_8_);
    }
    if (is_enabled(VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME)) {
      add(small_arithmetic_);
    }
    vkGetPhysicalDeviceFeatures2(chosen.handle, &head_);
    head_.features.robustBufferAccess = VK_FALSE;
    of_1_2_.bufferDeviceAddressCaptureReplay = VK_FALSE;
  }
  feature_chain(const feature_chain&) = delete;
  feature_chain& operator=(const feature_chain&) = delete;
  ~feature_chain() = default;

  [[nodiscard]] const VkPhysicalDeviceFeatures2* head() const { return &head_; }

 private:
  void add(auto& link) { link.pNext = std::exchange(head_.pNext, &link); }

  VkPhysicalDeviceFeatures2 head_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  // Both came with Vulkan 1.2.
  VkPhysicalDeviceVulkan11Features of_1_1_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features of_1_2_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDevice16BitStorageFeatures storage_16_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES};
  VkPhysicalDevice8BitStorageFeatures storage_8_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES};
  VkPhysicalDeviceShaderFloat16Int8Features small_arithmetic_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
};

}  // namespace

device::device(const adapter& chosen)
    : physical_(chosen), handle_(nullptr, [](VkDevice open) { vkDestroyDevice(open, nullptr); }) {
  const feature_chain features(chosen);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = chosen.queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = features.head(),
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = count_of(chosen.extensions),
                                .ppEnabledExtensionNames = chosen.extensions.data()};
  VkDevice created = nullptr;
  check(vkCreateDevice(chosen.handle, &info, nullptr, &created), "opening the device");
  handle_.reset(created);
  vkGetDeviceQueue(created, chosen.queue_family, 0, &queue_);
}

submission::submission(const device& owner)
    : owner_(owner),
      pool_(create(owner.handle(), vkCreateCommandPool, vkDestroyCommandPool,
                   {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                    .queueFamilyIndex = owner.physical().queue_family},
                   "creating a command pool")),
      done_(create(owner.handle(), vkCreateFence, vkDestroyFence,
                   {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "creating a fence")) {}

submission::~submission() {
  if (pending_) {
    vkQueueWaitIdle(owner_.queue());
  }
}

VkCommandBuffer submission::begin(VkCommandBufferUsageFlags usage) {
  if (used_ == allocated_.size()) {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_.get(),
                                           .commandBufferCount = 1};
    VkCommandBuffer added = nullptr;
    check(vkAllocateCommandBuffers(owner_.handle(), &info, &added), "recording commands");
    allocated_.push_back(added);
  }
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = usage};
  check(vkBeginCommandBuffer(allocated_[used_], &info), "recording commands");
  return allocated_[used_++];
}

void submission::end(VkCommandBuffer commands) {
  check(vkEndCommandBuffer(commands), "recording commands");
}

void submission::clear() {
  wait();
  check(vkResetCommandPool(owner_.handle(), pool_.get(), 0), "recording commands");
  used_ = 0;
  order_.clear();
}

void submission::submit() {
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = count_of(order_),
                          .pCommandBuffers = order_.data()};
  check(vkQueueSubmit(owner_.queue(), 1, &info, done_.get()), "submitting commands");
  pending_ = true;
}

void submission::wait() {
  if (pending_) {
    VkFence fence = done_.get();
    check(vkWaitForFences(owner_.handle(), 1, &fence, VK_TRUE, ~0ULL), "running commands");
    pending_ = false;
    check(vkResetFences(owner_.handle(), 1, &fence), "resetting a fence");
  }
}

void barrier(VkCommandBuffer commands, bool with_transfers) {
  if (with_transfers) {
    memory_barrier(commands, working_stages, working_stages, shader_access | transfer_access);
  } else {
    memory_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, shader_access);
  }
}

void final_barrier(VkCommandBuffer commands) {
  memory_barrier(
      commands, working_stages, working_stages | VK_PIPELINE_STAGE_HOST_BIT,
      shader_access | transfer_access | VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_HOST_READ_BIT);
}

}  // namespace gpubench::vulkan
