// A device's last-level cache: how large it really is, and emptying it.
#pragma once

#include "measure/clocks.hpp"

namespace gpubench::measure {

/// On a processor, the topology's figure. On a GPU, whose driver may state a tenth of it, from the
/// footprint at which scattered reads are halfway from cached to uncached speed.
std::uint64_t find_cache_bytes(backend_proxy& backend, const clocks& clock);

class cache_evictor {
 public:
  cache_evictor(backend_proxy& backend, std::uint64_t cache_bytes);
  void evict() { sweep_.run(); }

 private:
  std::uint64_t bytes_;
  probe sweep_;
};

}  // namespace gpubench::measure
