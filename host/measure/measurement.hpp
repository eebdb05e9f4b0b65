// One case in one worker, from its first check to its last.
#pragma once

#include "measure/audit.hpp"
#include "measure/freshness.hpp"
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
  /// Complete after `measure` or `begin`.
  [[nodiscard]] const protocol::audit_findings& findings() const { return audit_.findings; }

 private:
  std::optional<sample_sets> check_first_passes(bool may_sample_once);
  freshness compare_fresh_and_used(nanoseconds sampled, const stopping_rule& stop);
  bool settle_state(const sample_sets& on_used, const stopping_rule& stop);
  sample_sets sample_kernel(const stopping_rule& stop);
  sample_sets sample_phases();
  void conclude();
  /// sampler::at_full_speed, noting whether other processes took the cores meanwhile.
  sample_sets watching_cores(const std::function<sample_sets()>& take);
  void record(const sample_sets& samples);

  calibrated_device& device_;
  protocol::sampling how_;
  bool cold_;
  bool inputs_are_unseen_;
  results::case_result& result_;
  loaded_case subject_;
  audit audit_;
  sampler sampler_;
  std::optional<nanoseconds> unseen_pass_;
  bool waited_for_cores_ = false;  ///< while the kernel was last sampled
};

/// Runs `body`. If it throws, gives `result` the status and the reason, and no times.
void recording_failure(results::case_result& result, const std::function<void()>& body);

}  // namespace gpubench::measure
