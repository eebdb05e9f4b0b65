#include "measure/cache.hpp"

#include <cmath>
#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "gather.kernel.h"

namespace gpubench::measure {
namespace {

constexpr std::uint64_t mebibyte = 1U << 20U;

/// As much of `wanted` as the device can spare for the host's own use.
std::uint64_t affordable(const gb_device& device, std::uint64_t wanted) {
  for (const std::uint64_t limit :
       {device.max_buffer_bytes, device.memory_bytes / 8, device.free_memory_bytes / 2}) {
    wanted = clamp_to_limit(wanted, limit);
  }
  return wanted / mebibyte * mebibyte;
}

}  // namespace

std::uint64_t find_cache_bytes(backend_proxy& backend, const clocks& clock) {
  const gb_device& device = backend.device();
  if (device.kind == GB_DEVICE_CPU || !probe::can_run_on(device)) {
    return device.cache_bytes;
  }
  backend.announce("measuring the device's cache");
  constexpr std::uint64_t most_items = 1U << 21U;  // enough to fill the largest GPU several times
  constexpr std::uint64_t item_operations = 256;
  const std::uint64_t items = probe::items_for(backend, most_items, item_operations);
  constexpr std::uint64_t beyond_any_cache_bytes = 512 * mebibyte;
  const std::uint64_t largest_bytes =
      affordable(device, clamp_to_limit(beyond_any_cache_bytes, device.max_binding_bytes));
  probe gather(backend, {largest_bytes, 4 * items},
               clock.source() == results::clock_source::device);
  const auto time_at = [&](double bytes) {
    // The kernel reads whole lines of 128 bytes, and counts its footprint in vectors of 16.
    gather.set_steps({gather.dispatch(gather_kernel(), items,
                                      {static_cast<std::uint32_t>(bytes / 128) * 8, probe::whole(0),
                                       probe::whole(1).per_item(4)})});
    gather.run();
    return std::min(clock.span(gather.run()), clock.span(gather.run()));
  };
  auto uncached_bytes = static_cast<double>(largest_bytes);
  const nanoseconds uncached = time_at(uncached_bytes);
  const auto is_cached = [&](nanoseconds time) { return time < 0.9 * uncached; };
  // On a large GPU, less than a mebibyte would fit a nearer cache. A small one's last may hold
  // less.
  constexpr double least_bytes = 32U << 10U;
  double cached_bytes = is_discrete(device) ? mebibyte : least_bytes;
  nanoseconds cached = time_at(cached_bytes);
  if (!is_cached(cached) && cached_bytes > least_bytes) {
    cached_bytes = least_bytes;
    cached = time_at(cached_bytes);
  }
  if (!is_cached(cached)) {
    return device.cache_bytes;
  }
  const nanoseconds halfway = (cached + uncached) / 2;
  // The step from cached to uncached is no sharper than a tenth.
  while (uncached_bytes > 1.1 * cached_bytes) {
    const double middle = std::sqrt(cached_bytes * uncached_bytes);
    (time_at(middle) < halfway ? cached_bytes : uncached_bytes) = middle;
  }
  // Halfway lies somewhat past the cache's size. A driver's figure that it bears out is more exact.
  const auto measured_bytes = static_cast<std::uint64_t>(0.8 * cached_bytes);
  return device.cache_bytes >= measured_bytes / 2 ? device.cache_bytes : measured_bytes;
}

cache_evictor::cache_evictor(backend_proxy& backend, std::uint64_t cache_bytes)
    // Caches do not evict in strict order, so one cache's worth would leave much behind.
    : bytes_(affordable(backend.device(), std::max(4 * cache_bytes, 64 * mebibyte))),
      sweep_(backend, {bytes_}, false) {
  sweep_.set_touch(1);
}

}  // namespace gpubench::measure
