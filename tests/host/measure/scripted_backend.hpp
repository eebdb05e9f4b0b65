// A GPU that computes for real, with the CPU entries, and takes the time that a script says.
#pragma once

#include <functional>
#include <gpubench/backend.hpp>
#include <utility>

#include "measure/backend_proxy.hpp"

namespace gpubench::test {

struct script {
  nanoseconds now{0};
  nanoseconds write{7000};       ///< for each call
  nanoseconds read{11000};       ///< for each call
  nanoseconds round_trip{3000};  ///< that the host sees around each batch
  nanoseconds clock_cost{0};     ///< that the device's clock sees around each batch
  std::function<nanoseconds()> iteration = [] { return nanoseconds(2000); };  ///< of the workload
  std::function<double()> slowdown = [] { return 1.0; };  ///< of every kernel, at this moment
  double device_clock_rate = 1;
  std::uint64_t cache_bytes = 8U << 20U;  ///< the device states a sixteenth of it

  bool suspended = false;  ///< set it when the process is to have been stopped

  std::uint64_t workload_passes = 0;
  std::vector<std::string> launches;  ///< kernel names, once for each batch
};

class scripted_backend {
 public:
  explicit scripted_backend(script& times);

  [[nodiscard]] const gb_backend* table() const { return bridge_.view(); }
  [[nodiscard]] measure::surroundings surroundings() const {
    return {[this] { return times_.now; }, [](std::string_view /*stage*/) {},
            [this] { return std::exchange(times_.suspended, false); }};
  }

 private:
  script& times_;
  backend_bridge bridge_;
};

}  // namespace gpubench::test
