#include "timestamps.hpp"

namespace gpubench::vulkan {
namespace {

constexpr std::uint64_t tick_bytes = sizeof(std::uint64_t);

}  // namespace

timestamp_list::timestamp_list(const device& owner, std::uint32_t queries, std::uint64_t total)
    : clock_(owner.physical()),
      pool_(create(owner.handle(), vkCreateQueryPool, vkDestroyQueryPool,
                   {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                    .queryType = VK_QUERY_TYPE_TIMESTAMP,
                    .queryCount = queries},
                   "creating timestamp queries")),
      ticks_(owner, GB_MEMORY_PINNED, total * tick_bytes) {
  if (clock_.tick_mask == 0) {
    throw unsupported("the device's compute queue has no timestamps");
  }
}

void timestamp_list::reset(VkCommandBuffer commands, std::uint32_t count) const {
  vkCmdResetQueryPool(commands, pool_.get(), 0, count);
}

void timestamp_list::take(VkCommandBuffer commands, std::uint32_t query) const {
  vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_.get(), query);
}

void timestamp_list::collect(VkCommandBuffer commands, std::uint32_t count) {
  vkCmdCopyQueryPoolResults(commands, pool_.get(), 0, count, ticks_.handle(),
                            collected_ * tick_bytes, tick_bytes,
                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
  collected_ += count;
}

void timestamp_list::read(std::span<std::uint64_t> times_ns) const {
  if (times_ns.size() > collected_) {
    throw std::out_of_range("more timestamps were asked for than were recorded");
  }
  ticks_.invalidate(0, collected_ * tick_bytes);
  std::memcpy(times_ns.data(), ticks_.address(), times_ns.size_bytes());
  // Summing masked differences carries the count across a wrap of the valid bits.
  std::uint64_t previous = times_ns.empty() ? 0 : times_ns.front();
  std::uint64_t elapsed_ticks = 0;
  for (std::uint64_t& each : times_ns) {
    elapsed_ticks += (each - previous) & clock_.tick_mask;
    previous = each;
    each = static_cast<std::uint64_t>(static_cast<double>(elapsed_ticks) * clock_.tick_ns);
  }
}

}  // namespace gpubench::vulkan
