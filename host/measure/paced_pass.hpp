// A pass's steps, recorded and run as one submission, or as several where that would last too long.
#pragma once

#include <map>
#include <optional>

#include "measure/commands.hpp"

namespace gpubench::measure {

struct pass_options {
  gb_work work{};
  /// Without them, the first run finds them. An empty list keeps the pass whole.
  std::optional<cut_list> cuts;
  bool split_eagerly = false;
};

class paced_pass {
 public:
  /// Splits and compiles. The steps must outlive it.
  paced_pass(backend_proxy& backend, std::span<const planned_step> steps, pass_options options);

  /// Gives a place for each buffer that the steps name, before anything is recorded.
  void bind(std::vector<placement> places);

  [[nodiscard]] const command_list& whole() const { return *whole_; }
  /// Known after the first run.
  [[nodiscard]] const std::optional<cut_list>& cuts() const { return cuts_; }

  /// Records a batch unless it is kept, and returns whether it did. A single pass stays recorded;
  /// of longer batches, the last does.
  bool prepare(std::uint64_t iterations, bool timed);
  /// The times are sums over the submissions, without the gaps between them.
  run_time run(std::uint64_t iterations, bool timed);
  /// Once after each run of steps that ask for timestamps.
  void read_timestamps(std::span<std::uint64_t> timestamps_ns);

 private:
  struct submission {
    std::shared_ptr<const command_list> commands;
    recorded_batch batch;
  };
  using recording = std::vector<submission>;

  [[nodiscard]] bool is_cut() const { return cuts_ && !cuts_->empty(); }
  std::shared_ptr<recording>& slot_for(std::uint64_t iterations, bool timed);
  submission record(tile_range tiles, bool timed);
  run_time run_trial(bool timed);

  backend_proxy& backend_;
  std::span<const planned_step> steps_;
  std::shared_ptr<command_list> whole_;
  bool stamped_;
  pass_estimate estimate_;
  std::optional<cut_list> cuts_;
  std::vector<placement> places_;
  std::map<std::pair<bool, bool>, std::shared_ptr<recording>> kept_;  ///< by single, and timed
  std::shared_ptr<const recording> unread_;                           ///< that holds timestamps
};

}  // namespace gpubench::measure
