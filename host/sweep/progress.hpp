// A line on standard error that says how far a sweep is, and how long is left.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace gpubench::sweep {

class progress {
 public:
  /// For each case, the rounds that it has yet to run. On a terminal the line is rewritten in
  /// place; elsewhere one is added now and then.
  progress(std::vector<std::uint64_t> rounds_left, bool shown);
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;
  ~progress();

  /// Replaces the rounds that each case has yet to run.
  void replan(std::vector<std::uint64_t> rounds_left);
  void start(const std::string& what);
  /// One of the case's rounds is done, and took `cost`. With `last`, the case runs no more.
  void finish(std::size_t index, bool last, std::chrono::duration<double> cost);

 private:
  using clock = std::chrono::steady_clock;
  using seconds = std::chrono::duration<double>;

  std::vector<std::uint64_t> rounds_left_;
  std::vector<seconds> costs_;  ///< of each case's latest round; zero before its first
  bool shown_;
  bool in_place_;
  std::uint64_t done_ = 0;
  std::uint64_t left_ = 0;
  std::uint64_t left_of_unknown_cost_ = 0;
  seconds left_of_known_cost_{0};
  seconds spent_{0};
  std::optional<clock::time_point> printed_;
};

}  // namespace gpubench::sweep
