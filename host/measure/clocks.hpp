// Which clock to time with, what it costs, and whether the device is running at full speed.
#pragma once

#include "measure/probe.hpp"

namespace gpubench::measure {

class clocks {
 public:
  /// Fills in the clocks' part of `known` unless that is done, and keeps its best probe current.
  clocks(backend_proxy& backend, protocol::calibration& known);

  [[nodiscard]] results::clock_source source() const;
  /// A timed run's span by that clock.
  [[nodiscard]] nanoseconds span(const run_time& taken) const;
  /// The span of a batch that does nothing.
  [[nodiscard]] nanoseconds cost(results::clock_source clock) const {
    return clock == results::clock_source::device ? empty_.device : empty_.host;
  }

  /// The time of a small fixed kernel now; 0 on a processor, where it is not watched.
  nanoseconds probe_speed();
  [[nodiscard]] bool is_slow(nanoseconds probed) const;
  /// Loads the device until it is at full speed, or plainly will not be. Returns the last probe.
  nanoseconds bring_up();
  [[nodiscard]] bool stayed_slow() const { return stayed_slow_; }

 private:
  run_time empty_batch_time();
  /// Gives the probe enough loops to take `wanted` by the host's clock, and returns them.
  std::uint32_t lengthen_probe(nanoseconds wanted);
  void set_probe(std::uint32_t loops, std::uint64_t iterations = 1);
  bool device_clock_agrees(nanoseconds round_trip);
  void find_best_probe(nanoseconds round_trip);

  backend_proxy& backend_;
  protocol::calibration& known_;
  run_time empty_{};
  std::optional<probe> spin_;
  bool stayed_slow_ = false;
};

}  // namespace gpubench::measure
