// Holding a queue back while the host fills it, so that the device never waits for the host.
#pragma once

#include <chrono>
#include <gpubench/cpp/session.hpp>

#include "api.hpp"

namespace gpubench::opencl {

struct hold : resource {
  /// Holds back what is queued from now on, which should take the host about `expected`. The queue
  /// must be idle.
  virtual void begin(std::chrono::nanoseconds expected) = 0;
  /// Lets it run. Does nothing if nothing is held.
  virtual void end() = 0;
};

/// `link` must outlive the result.
std::unique_ptr<hold> hold_for(const connection& link);

}  // namespace gpubench::opencl
