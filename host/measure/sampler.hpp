// Taking timed samples of a live case.
#pragma once

#include "measure/calibrated_device.hpp"
#include "measure/loaded_case.hpp"

namespace gpubench::measure {

/// Times per iteration, by phase.
using sample_sets = std::map<results::phase_kind, std::vector<double>>;

/// When a series of samples ends: at `count` if there is one, else at `precision` or `budget`.
struct stopping_rule {
  std::optional<std::uint64_t> count;
  double precision = 0;
  nanoseconds budget{0};
};

class sampler {
 public:
  sampler(calibrated_device& device, loaded_case& subject, const protocol::case_request& request);

  [[nodiscard]] std::uint64_t batch() const { return batch_; }
  void set_batch(std::uint64_t iterations);
  /// What samples are taken on. Any state but `used` allows only single passes.
  void set_state(results::data_state state);
  [[nodiscard]] results::clock_source clock() const { return clock_; }
  /// If not, batches are recorded untimed: a timed one may be held back, which the host would see.
  [[nodiscard]] bool uses_device_clock() const { return clock_ == results::clock_source::device; }

  /// Runs untimed, and lengthens the batch until the clock's own cost is under 1% of it.
  void warm_up();

  /// Samples of the kernel phase.
  sample_sets kernel(const stopping_rule& stop);
  /// Samples of write, dispatch, read and total.
  sample_sets end_to_end(const stopping_rule& stop);
  /// A sample of all five from one pass on fresh state, which leaves its outputs ready to check.
  sample_sets all_at_once();
  /// One pass on warm caches, on the data as it is. Nothing if the process was suspended.
  std::optional<nanoseconds> time_next_pass();
  /// The same on data in `state`, and again after a suspension. With an evictor, the caches are
  /// emptied before they are warmed.
  nanoseconds time_pass(results::data_state state, cache_evictor* evictor);

  /// Takes samples with the device at full speed, and again if it had slowed by their end.
  sample_sets at_full_speed(const std::function<sample_sets()>& take);
  [[nodiscard]] nanoseconds slowest_probe() const { return slowest_probe_; }

 private:
  [[nodiscard]] std::uint64_t batch_for(nanoseconds per_iteration) const;
  nanoseconds checked_span(const run_time& taken);
  void refresh(results::data_state state, std::uint64_t iterations);
  void set_caches();
  void require_clock_to_cover_blocking_steps();
  template <class Take>
  auto unsuspended(const Take& take);
  run_time run_batch();
  nanoseconds time_batch();
  nanoseconds time_warm_pass();
  sample_sets time_phases(bool with_kernel);
  void sample_until(const stopping_rule& stop, const std::vector<double>& watched,
                    const std::function<void()>& take_one);

  calibrated_device& device_;
  loaded_case& subject_;
  protocol::sampling how_;
  std::optional<cache_evictor> evictor_;
  results::clock_source clock_;
  results::data_state state_ = results::data_state::used;
  std::uint64_t batch_ = 1;
  std::optional<nanoseconds> quickest_pass_;
  nanoseconds slowest_probe_{0};
};

}  // namespace gpubench::measure
