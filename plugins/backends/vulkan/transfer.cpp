#include "transfer.hpp"

namespace gpubench::vulkan {
namespace {

/// Long enough to hide a submission's cost, and short enough to stay in the processor's cache.
constexpr std::uint64_t piece_bytes = 2ULL << 20U;

}  // namespace

transfers::lane::lane(const device& owner)
    : staging(owner, GB_MEMORY_PINNED, piece_bytes), work(owner) {}

void transfers::lane::start_copy(const buffer& to, std::uint64_t to_offset_bytes,
                                 const buffer& from, std::uint64_t from_offset_bytes,
                                 std::uint64_t bytes) {
  work.clear();
  VkCommandBuffer commands = work.begin(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  record_copy(commands, to, to_offset_bytes, from, from_offset_bytes, bytes);
  final_barrier(commands);
  submission::end(commands);
  work.add(commands);
  work.submit();
}

transfers::transfers(const device& owner) : lanes_{lane(owner), lane(owner)} {}

transfers::lane& transfers::lane_of(std::uint64_t done_bytes) {
  return lanes_[done_bytes / piece_bytes % lanes_.size()];
}

void transfers::write(const buffer& to, std::uint64_t offset_bytes,
                      std::span<const std::byte> from) {
  for (std::uint64_t at = 0; at < from.size(); at += piece_bytes) {
    const std::uint64_t bytes = std::min(piece_bytes, from.size() - at);
    lane& next = lane_of(at);
    next.work.wait();
    std::memcpy(next.staging.address(), &from[at], bytes);
    next.staging.flush(0, bytes);
    next.start_copy(to, offset_bytes + at, next.staging, 0, bytes);
  }
  for (lane& each : lanes_) {
    each.work.wait();
  }
}

void transfers::read(const buffer& from, std::uint64_t offset_bytes, std::span<std::byte> to) {
  const auto length_at = [&](std::uint64_t at) { return std::min(piece_bytes, to.size() - at); };
  const auto fetch = [&](std::uint64_t at) {
    if (at < to.size()) {
      lane_of(at).start_copy(lane_of(at).staging, 0, from, offset_bytes + at, length_at(at));
    }
  };
  fetch(0);
  for (std::uint64_t at = 0; at < to.size(); at += piece_bytes) {
    fetch(at + piece_bytes);
    lane_of(at).work.wait();
    lane_of(at).staging.invalidate(0, length_at(at));
    std::memcpy(&to[at], lane_of(at).staging.address(), length_at(at));
  }
}

void transfers::copy(const buffer& to, std::uint64_t to_offset_bytes, const buffer& from,
                     std::uint64_t from_offset_bytes, std::uint64_t bytes) {
  from.flush(from_offset_bytes, bytes);
  to.flush(to_offset_bytes, bytes);  // or what the host wrote there could reach memory later
  lanes_[0].start_copy(to, to_offset_bytes, from, from_offset_bytes, bytes);
  lanes_[0].work.wait();
  to.invalidate(to_offset_bytes, bytes);
}

}  // namespace gpubench::vulkan
