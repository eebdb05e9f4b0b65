// A case on its device, ready to be run and checked any number of times.
#pragma once

#include "measure/guarded_buffer.hpp"
#include "measure/workload_proxy.hpp"

namespace gpubench::measure {

class loaded_case {
 public:
  /// Plans, compiles, allocates, fills and uploads. What is learnt of the case, now and in each
  /// check, goes into `result`, so that it is there when something throws.
  loaded_case(backend_proxy& backend, const gb_workload* workload,
              const protocol::case_request& request, results::case_result& result);

  [[nodiscard]] const workload_proxy& workload() const { return workload_; }
  [[nodiscard]] const std::deque<guarded_buffer>& buffers() const { return buffers_; }

  /// The most iterations that one batch may have.
  [[nodiscard]] std::uint64_t longest_batch() const;

  /// Restores in-out data if `iterations` more passes would leave it stale. One pass follows a
  /// restore where there is room for it, which puts the data back in the device's caches.
  void make_room(std::uint64_t iterations);

  /// Restores in-out data, and poisons outputs and scratch.
  void reset();

  /// After a reset: runs one pass and poisons its outputs, so that a check then shows whether later
  /// passes do the work too. It does nothing where no other pass could follow.
  void discard_first_pass();

  /// Records ahead of time what `run` would otherwise record when first asked.
  void prepare(std::uint64_t iterations, bool timed);
  run_time run(std::uint64_t iterations, bool timed);
  /// Outside the timing, after each run.
  void collect_timestamps();

  /// Before a write and one pass: sees that memory used in place is current and will not go stale.
  void make_room_to_write();

  /// The write and read phases.
  void write();
  void read();

  /// After a read: checks the guards and every output element. Throws wrong_result.
  void verify();

  /// As the last read left it. Valid until the next call.
  const gb_outcome& outcome();

 private:
  void restore();
  void record_work(const gb_work& work);
  const recorded_batch& batch_for(std::uint64_t iterations, bool timed);

  backend_proxy& backend_;
  results::case_result& result_;
  results::memory_mode mode_;
  workload_proxy workload_;
  command_list commands_;
  allocation staging_;
  std::deque<guarded_buffer> buffers_;
  std::optional<recorded_batch> untimed_;
  std::optional<recorded_batch> timed_;

  bool was_right_ = false;
  std::uint64_t passes_ = 0;
  std::uint64_t passes_read_ = 0;  ///< those that the application's memory holds
  const recorded_batch* uncollected_ = nullptr;
  nanoseconds submit_time_{0};
  nanoseconds query_time_{0};
  std::vector<std::uint64_t> timestamps_ns_;
  std::vector<const void*> initial_data_;
  std::vector<const void*> result_data_;
  gb_outcome outcome_{};
};

}  // namespace gpubench::measure
