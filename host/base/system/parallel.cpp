#include "base/system/parallel.hpp"

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "base/system/machine.hpp"

namespace gpubench::system {
namespace {

/// Taken at start-up: new threads inherit the main thread's mask, which a backend may narrow.
const cpu_set_t allowed_cores = [] {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}();

}  // namespace

void for_each_range(std::uint64_t count, std::uint64_t chunk,
                    const std::function<void(std::uint64_t, std::uint64_t)>& work) {
  std::atomic<std::uint64_t> next = 0;
  std::once_flag first_failure;
  std::exception_ptr failure;
  const auto take_ranges = [&] {
    try {
      for (std::uint64_t begin = 0; (begin = next.fetch_add(chunk)) < count;) {
        work(begin, std::min(count, begin + chunk));
      }
    } catch (...) {
      next = count;
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
    }
  };
  {
    std::mutex placement;
    std::vector<std::jthread> others;
    // The last range to be taken needs no new thread.
    while (others.size() + 1 < usable_cores() && next + chunk < count) {
      // The thread waits until it is placed: placing one that has ended would move the caller.
      const std::scoped_lock placing(placement);
      std::jthread& added = others.emplace_back([&] {
        placement.lock();
        placement.unlock();
        take_ranges();
      });
      pthread_setaffinity_np(added.native_handle(), sizeof allowed_cores, &allowed_cores);
    }
    take_ranges();
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace gpubench::system
