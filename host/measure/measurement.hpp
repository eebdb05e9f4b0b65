// One case in one worker, from its first check to its last.
#pragma once

#include "measure/sampler.hpp"

namespace gpubench::measure {

/// Each function throws on failure; `result` then holds what had been learnt.
class measurement {
 public:
  measurement(calibrated_device& device, const gb_workload* workload,
              const protocol::case_request& request, results::case_result& result);

  /// A whole round: check, sample, check. Only then does `result` get times, and a status.
  void measure();

  /// For tuning: a kernel time without any check, from one sample if that exceeds `drop_above`.
  nanoseconds screen(nanoseconds drop_above);

  /// For interleaving with another process: `begin`, any number of turns, `end`. It returns the
  /// batch length that this case wants.
  std::uint64_t begin();
  /// The median of a few samples of a phase, after one that is not kept.
  nanoseconds take_turn(results::phase_kind phase, std::uint64_t batch);
  void end();

  [[nodiscard]] nanoseconds slowest_probe() const { return sampler_.slowest_probe(); }

 private:
  /// Returns how long the iteration took.
  nanoseconds check_first_run();
  std::optional<sample_sets> sample_once_if_slow(nanoseconds first_run);
  sample_sets sample_phases();
  void record(const sample_sets& samples);

  calibrated_device& device_;
  protocol::sampling how_;
  bool cold_;
  results::case_result& result_;
  loaded_case subject_;
  sampler sampler_;
};

/// Runs `body`. If it throws, gives `result` the status and the reason, and no times.
void recording_failure(results::case_result& result, const std::function<void()>& body);

}  // namespace gpubench::measure
