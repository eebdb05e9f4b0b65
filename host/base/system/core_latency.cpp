#include "base/system/core_latency.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

namespace gpubench::system {
namespace {

using clock = std::chrono::steady_clock;

/// One side makes it odd, and the other side even.
struct alignas(128) counter {
  std::atomic<std::uint64_t> value = 0;
};

void pin_to(int core) {
  cpu_set_t only{};
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
}

/// The best of many short series, which a thread that lost its core cannot spoil.
nanoseconds ping(counter& shared) {
  constexpr int series = 8;
  constexpr int trips = 50;
  constexpr auto patience = std::chrono::milliseconds(5);
  constexpr nanoseconds longest_believed = std::chrono::microseconds(5);
  const auto deadline = clock::now() + patience;
  nanoseconds best = longest_believed;
  for (int done = 0; done < series && clock::now() < deadline; ++done) {
    const auto start = clock::now();
    bool late = false;
    for (int trip = 0; trip < trips && !late; ++trip) {
      const std::uint64_t sent = ++shared.value;
      for (unsigned spins = 1; shared.value == sent && !late; ++spins) {
        late = spins % 4096 == 0 && clock::now() > deadline;
      }
    }
    best = late ? best : std::min(best, nanoseconds(clock::now() - start) / trips);
  }
  return best < longest_believed ? best : nanoseconds(0);
}

}  // namespace

nanoseconds core_latency() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) {
      cores.push_back(core);
    }
  }
  if (cores.size() < 2) {
    return {};
  }
  counter shared;
  const std::jthread echo([&](const std::stop_token& stop) {
    pin_to(cores.back());
    while (!stop.stop_requested()) {
      if (shared.value % 2 == 1) {
        ++shared.value;
      }
    }
  });
  nanoseconds trip{0};
  std::jthread([&] {
    pin_to(cores.front());
    trip = ping(shared);
  }).join();
  return trip;
}

}  // namespace gpubench::system
