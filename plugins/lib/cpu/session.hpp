// A session on the processor, for any team of threads.
#pragma once

#include <functional>

#include "lib/cpu/processor.hpp"

namespace gpubench::cpu {

/// Threads that work together. This base is a team of one: the calling thread.
struct team : resource {
  [[nodiscard]] virtual std::uint32_t size() const { return 1; }
  /// Whether some of its threads run on a slower kind of core than others.
  [[nodiscard]] virtual bool spans_kinds() const { return false; }
  /// Calls `work(thread)` on every thread, and waits. `work` does not throw.
  virtual void run(const std::function<void(std::uint32_t)>& work) { work(0); }
  /// Inside `work`: waits for all the other threads.
  virtual void barrier(std::uint32_t /*thread*/) {}
  /// Binds each thread to a core of its own.
  virtual void pin() noexcept {}
  /// Lets the calling thread run on any core of the team's kinds, and with it the threads that it
  /// goes on to start.
  virtual void unpin_main_thread() noexcept {}
};

/// It runs the entry of the first of `sets` that a kernel has.
std::unique_ptr<session> open_session(device_description device, std::vector<instruction_set> sets,
                                      std::unique_ptr<team> threads);

}  // namespace gpubench::cpu
