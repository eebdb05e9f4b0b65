// How far apart this process's cores are.
#pragma once

#include <vector>

namespace gpubench::system {

/// Appends to `latencies_ns` the time that a cache line takes from the first allowed core to the
/// last and back, or nothing with one core or busy cores. Takes about a millisecond. A hypervisor
/// that moves virtual cores changes it severalfold, and the times of threaded code with it.
void record_core_latency(std::vector<double>& latencies_ns);

}  // namespace gpubench::system
