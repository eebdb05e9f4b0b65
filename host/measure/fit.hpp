// Whether a plan's buffers can be had, decided before anything is allocated.
#pragma once

#include "base/system/mapped_memory.hpp"
#include "measure/plan.hpp"

namespace gpubench::measure {

/// At least this much of a known pattern lies on each side of a buffer.
constexpr std::uint64_t guard_bytes = system::page_bytes;

constexpr std::uint64_t guarded_bytes(std::uint64_t data_bytes) {
  return system::round_up(data_bytes, system::page_bytes) + 2 * guard_bytes;
}

/// The kind of memory that kernels use in a mode.
gb_memory_kind working_kind(results::memory_mode mode);

/// Throws `unsupported`, with the numbers, unless the device has the mode and the room.
void require_fit(const std::vector<planned_buffer>& buffers, results::memory_mode mode,
                 const gb_device& device, std::uint64_t free_host_bytes);

}  // namespace gpubench::measure
