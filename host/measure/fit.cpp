#include "measure/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <gpubench/cpp/boundary.hpp>
#include <gpubench/cpp/limits.hpp>

#include "base/text/units.hpp"

namespace gpubench::measure {
namespace {

using results::memory_mode;

void require_room(std::string_view who, double bytes, std::string_view where, std::uint64_t limit) {
  if (bytes > static_cast<double>(limit)) {
    throw unsupported(fmt::format("{} needs {} ({:.0f} bytes), and {} is {} ({} bytes)", who,
                                  text::bytes(bytes), bytes, where,
                                  text::bytes(static_cast<double>(limit)), limit));
  }
}

void require_mode(memory_mode mode, const gb_device& device) {
  const bool pins = mode == memory_mode::staged || mode == memory_mode::pinned;
  const std::uint32_t needed = working_kind(mode) | (pins ? std::uint32_t{GB_MEMORY_PINNED} : 0);
  constexpr std::array<std::pair<gb_memory_kind, const char*>, 4> lacks{
      {{GB_MEMORY_DEVICE, "has no memory of its own"},
       {GB_MEMORY_PINNED, "has no pinned memory"},
       {GB_MEMORY_MAPPABLE, "cannot map its memory"},
       {GB_MEMORY_WRAPPED, "cannot run kernels on the application's own memory"}}};
  for (const auto& [kind, lack] : lacks) {
    if ((needed & kind & ~device.memory_kinds) != 0) {
      throw unsupported(
          fmt::format("no memory mode '{}': through this API the device {}", name_of(mode), lack));
    }
  }
}

}  // namespace

gb_memory_kind working_kind(memory_mode mode) {
  return mode == memory_mode::host     ? GB_MEMORY_WRAPPED
         : mode == memory_mode::mapped ? GB_MEMORY_MAPPABLE
                                       : GB_MEMORY_DEVICE;
}

guarded_layout layout_of(std::uint64_t data_bytes, memory_mode mode, const gb_device& device) {
  // A stray write often lands a row away. No row is longer than its buffer, and few than a
  // mebibyte.
  constexpr std::uint64_t least_guard_bytes = 64U << 10U;
  constexpr std::uint64_t most_guard_bytes = 1U << 20U;
  const std::uint64_t bytes = system::round_up(data_bytes, system::page_bytes);
  const std::uint64_t guard_bytes = std::clamp(bytes, least_guard_bytes, most_guard_bytes);
  guarded_layout wide{.offset_bytes = guard_bytes, .total_bytes = bytes + 2 * guard_bytes};
  if (mode == memory_mode::host) {
    wide.total_bytes = system::mapped_memory::usable_bytes(wide.total_bytes);  // up to the fault
  }
  return exceeds_limit(wide.total_bytes, device.max_buffer_bytes)
             ? guarded_layout{.offset_bytes = system::page_bytes,
                              .total_bytes = bytes + 2 * system::page_bytes}
             : wide;
}

void require_fit(const std::vector<planned_buffer>& buffers, memory_mode mode,
                 const gb_device& device, std::uint64_t free_host_bytes) {
  require_mode(mode, device);
  const bool in_place = mode == memory_mode::host;
  double working_bytes = 0;  // sums are doubles, which cannot wrap around
  double host_bytes = 0;
  double staging_bytes = 0;
  for (const planned_buffer& buffer : buffers) {
    const auto bytes = static_cast<double>(layout_of(buffer.bytes, mode, device).total_bytes);
    if (device.max_buffer_bytes != 0) {
      require_room(fmt::format("buffer '{}' with its guards", buffer.name), bytes,
                   "the device's largest buffer", device.max_buffer_bytes);
    }
    const int copies = int{buffer.is_filled()} + int{buffer.is_checked()};
    working_bytes += bytes;
    host_bytes += bytes * (in_place ? std::max(copies - 1, 0) : copies);
    staging_bytes = std::max(staging_bytes, mode == memory_mode::staged && copies > 0 ? bytes : 0);
  }
  const bool shares_host_memory =
      in_place || device.kind == GB_DEVICE_CPU || (device.flags & GB_DEVICE_INTEGRATED) != 0;
  if (!shares_host_memory && device.free_memory_bytes != 0) {
    require_room("the case", working_bytes, "the device's free memory", device.free_memory_bytes);
  }
  if (!in_place && device.memory_bytes != 0) {
    require_room("the case", working_bytes, "the device's memory", device.memory_bytes);
  }
  require_room("the case", host_bytes + staging_bytes + (shares_host_memory ? working_bytes : 0),
               "the host memory that is free to this process", free_host_bytes);
}

}  // namespace gpubench::measure
