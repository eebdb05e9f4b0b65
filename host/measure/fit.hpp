// Whether a plan's buffers can be had, decided before anything is allocated.
#pragma once

#include "base/system/mapped_memory.hpp"
#include "measure/plan.hpp"

namespace gpubench::measure {

/// An allocation that holds a buffer's data between two guard zones of a known pattern.
struct guarded_layout {
  std::uint64_t offset_bytes;  ///< of the data
  std::uint64_t total_bytes;
};

guarded_layout layout_of(std::uint64_t data_bytes, results::memory_mode mode,
                         const gb_device& device);

/// The kind of memory that kernels use in a mode.
gb_memory_kind working_kind(results::memory_mode mode);

/// Throws `unsupported`, with the numbers, unless the device has the mode and the room.
void require_fit(const std::vector<planned_buffer>& buffers, results::memory_mode mode,
                 const gb_device& device, std::uint64_t free_host_bytes);

}  // namespace gpubench::measure
