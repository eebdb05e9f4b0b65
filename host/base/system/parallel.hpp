// Work on all cores, by threads that are gone before anything is timed.
#pragma once

#include <cstdint>
#include <functional>

namespace gpubench::system {

/// Calls `work(begin, end)` for consecutive ranges of `chunk` that cover [0, count). Rethrows the
/// first exception.
void for_each_range(std::uint64_t count, std::uint64_t chunk,
                    const std::function<void(std::uint64_t, std::uint64_t)>& work);

}  // namespace gpubench::system
