// A case on its device, ready to be run and checked any number of times.
#pragma once

#include <deque>

#include "measure/calibrated_device.hpp"
#include "measure/elements.hpp"
#include "measure/guarded_buffer.hpp"
#include "measure/workload_proxy.hpp"

namespace gpubench::measure {

class loaded_case {
 public:
  /// Plans, compiles and allocates; load inputs next. What is learnt of the case, now and in each
  /// check, goes into `result`, so that it is there when something throws.
  loaded_case(calibrated_device& device, const gb_workload* workload,
              const protocol::case_request& request, results::case_result& result);

  [[nodiscard]] const case_plan& plan() const { return own_.plan(); }
  /// The state that filled the present inputs, and so can check the outputs.
  [[nodiscard]] const workload_proxy& workload() const {
    return has_other_inputs_ ? *other_ : own_;
  }
  [[nodiscard]] const std::deque<guarded_buffer>& buffers() const { return buffers_; }
  [[nodiscard]] std::vector<placement> places() const;
  /// Where a pass is cut into submissions; known after the first run.
  [[nodiscard]] const std::optional<cut_list>& cuts() const { return pass_.cuts(); }
  /// The most iterations that one batch may have.
  [[nodiscard]] std::uint64_t longest_batch() const;

  /// Loads the inputs of the case's seed, unless they are there, and resets.
  void load_own_inputs();
  /// Loads those of a seed that this process has not used, for the same steps at the same
  /// addresses, and resets. False, with nothing done, if there are none or its plan would differ.
  bool load_other_inputs();
  [[nodiscard]] bool has_other_inputs() const { return has_other_inputs_; }

  /// Restores in-out data if `iterations` more passes would leave it stale. One pass follows a
  /// restore where there is room for it, which puts the data back in the device's caches.
  void make_room(std::uint64_t iterations);
  /// Restores in-out data, and poisons outputs and scratch.
  void reset();
  /// The same with `word` in place of the poison.
  void reset_to(std::uint32_t word);
  /// Reads and writes every buffer, which leaves the caches the same whatever went before.
  void warm_caches();

  /// Records a batch unless it is kept, and undoes what a native step's set-up wrote.
  void prepare(std::uint64_t iterations, bool timed);
  run_time run(std::uint64_t iterations, bool timed);
  /// Runs a batch on fresh state, for a check. Where it can, it first runs one pass and poisons its
  /// outputs, so that the check shows whether later passes do the work too.
  void run_for_check(std::uint64_t iterations, bool timed);
  /// Outside the timing, after each run.
  void collect_timestamps();

  /// Before a write and one pass: sees that memory used in place is current and will not go stale.
  void make_room_to_write();
  /// The write and read phases.
  void write();
  void read();
  /// After a read: checks the guards and every output element. Throws wrong_result.
  void verify();
  /// That the last check saw in a buffer.
  [[nodiscard]] double max_abs_error(std::size_t buffer) const { return max_abs_errors_[buffer]; }
  /// After a check: removes the metrics that follow from timestamps.
  void drop_timestamp_metrics();
  /// As the last read left it. Valid until the next call.
  const gb_outcome& outcome();

 private:
  void load_inputs();
  void poison_outputs(std::uint32_t word);
  void restore();
  void record_work(const gb_work& work);

  calibrated_device& device_;
  backend_proxy& backend_;
  const gb_workload* table_;
  protocol::case_request request_;
  results::case_result& result_;
  workload_proxy own_;
  std::unique_ptr<workload_proxy> other_;  ///< the last one made, which a plugin may point into
  bool has_other_inputs_ = false;
  allocation staging_;
  std::deque<guarded_buffer> buffers_;
  std::optional<probe> toucher_;
  paced_pass pass_;
  std::uint32_t poison_ = first_poison;  ///< each check has another than the one before it
  std::vector<double> max_abs_errors_;
  bool is_loaded_ = false;
  bool was_right_ = false;  ///< on the present inputs
  std::uint64_t passes_ = 0;
  std::uint64_t passes_read_ = 0;  ///< those that the application's memory holds

  bool has_uncollected_timestamps_ = false;
  nanoseconds submit_time_{0};
  nanoseconds query_time_{0};
  std::vector<std::uint64_t> timestamps_ns_;
  std::vector<const void*> initial_data_;
  std::vector<const void*> result_data_;
  gb_outcome outcome_{};
};

}  // namespace gpubench::measure
