// Any number of timestamps from one small query pool.
#pragma once

#include "buffer.hpp"

namespace gpubench::vulkan {

/// Commands reset some queries, take them, and collect them at the end of a list in the host's
/// memory; the queries can then be used again.
class timestamp_list {
 public:
  timestamp_list(const device& owner, std::uint32_t queries, std::uint64_t total);

  void reset(VkCommandBuffer commands, std::uint32_t count) const;
  /// The time at which all earlier commands are complete.
  void take(VkCommandBuffer commands, std::uint32_t query) const;
  void collect(VkCommandBuffer commands, std::uint32_t count);

  /// After a run: the list, counted from its first entry.
  void read(std::span<std::uint64_t> times_ns) const;

 private:
  const adapter& clock_;
  owned<VkQueryPool> pool_;
  buffer ticks_;
  std::uint64_t collected_ = 0;
};

}  // namespace gpubench::vulkan
