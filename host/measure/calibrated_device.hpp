// A device that is ready to measure on.
#pragma once

#include <set>

#include "measure/cache.hpp"

namespace gpubench::measure {

class calibrated_device {
 public:
  /// Opens the device, and calibrates it unless `earlier` is done.
  calibrated_device(const gb_backend* table, std::uint64_t index,
                    const results::setting_map& options, surroundings around,
                    const protocol::calibration& earlier)
      : known(earlier), backend(table, index, options, std::move(around)), clock(backend, known) {
    // What a processor's threads reach depends on the options, and costs nothing to find.
    if (!known.done || backend.device().kind == GB_DEVICE_CPU) {
      known.cache_bytes = find_cache_bytes(backend, clock);
      known.done = true;
    }
  }

  protocol::calibration known;
  backend_proxy backend;
  clocks clock;
  /// The workload, variant, size and seed of each case so far: a step may remember those inputs.
  std::set<std::tuple<std::string, std::string, std::uint64_t, std::uint64_t>> inputs_seen;
  std::uint64_t seeds_drawn = 0;
};

}  // namespace gpubench::measure
