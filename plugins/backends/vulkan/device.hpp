// An open device with its one queue, and command buffers for it.
#pragma once

#include "adapter.hpp"

namespace gpubench::vulkan {

class device {
 public:
  explicit device(const adapter& chosen);

  [[nodiscard]] VkDevice handle() const { return handle_.get(); }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] const adapter& physical() const { return physical_; }
  [[nodiscard]] const gb_device& traits() const { return physical_.description.traits; }

 private:
  const adapter& physical_;
  std::unique_ptr<VkDevice_T, void (*)(VkDevice)> handle_;
  VkQueue queue_ = nullptr;
};

/// Command buffers that are submitted together and freed together.
class submission {
 public:
  explicit submission(const device& owner);
  submission(const submission&) = delete;
  submission& operator=(const submission&) = delete;
  ~submission();

  /// A command buffer, ready to record. It runs as often as it is given to `add`.
  VkCommandBuffer begin(VkCommandBufferUsageFlags usage = 0);
  /// Ends its recording.
  static void end(VkCommandBuffer commands);
  void add(VkCommandBuffer commands) { order_.push_back(commands); }
  /// Waits, then forgets all commands.
  void clear();

  void submit();
  /// Returns at once if nothing is under way.
  void wait();

 private:
  const device& owner_;
  owned<VkCommandPool> pool_;
  owned<VkFence> done_;
  std::vector<VkCommandBuffer> allocated_;
  std::size_t used_ = 0;
  std::vector<VkCommandBuffer> order_;
  bool pending_ = false;
};

/// Orders what comes after behind what came before, among dispatches alone or with transfers too.
void barrier(VkCommandBuffer commands, bool with_transfers);

/// Shows all earlier writes to later commands and to the host. Every submission ends with one.
void final_barrier(VkCommandBuffer commands);

}  // namespace gpubench::vulkan
