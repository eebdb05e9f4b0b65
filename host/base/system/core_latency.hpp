// How far apart this process's cores are.
#pragma once

#include "base/duration.hpp"

namespace gpubench::system {

/// The time that a cache line takes from the first allowed core to the last and back; 0 with one
/// core or busy cores. Takes a fraction of a millisecond. A hypervisor that moves virtual cores
/// changes it severalfold, and the times of threaded code with it.
nanoseconds core_latency();

}  // namespace gpubench::system
