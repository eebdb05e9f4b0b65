#include "sweep/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <iostream>

#include "base/text/terminal.hpp"

namespace gpubench::sweep {
namespace {

using namespace std::chrono_literals;

std::string clock_time(std::chrono::duration<double> time) {
  const auto whole = static_cast<std::uint64_t>(std::ceil(std::max(time.count(), 0.0)));
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

progress::progress(std::vector<std::uint64_t> rounds_left, bool shown)
    : costs_(rounds_left.size()), shown_(shown), in_place_(isatty(STDERR_FILENO) != 0) {
  replan(std::move(rounds_left));
}

progress::~progress() {
  if (shown_ && in_place_) {
    std::cerr << "\r\x1b[K";
  }
}

void progress::replan(std::vector<std::uint64_t> rounds_left) {
  rounds_left_ = std::move(rounds_left);
  left_ = left_of_unknown_cost_ = 0;
  left_of_known_cost_ = seconds::zero();
  for (std::size_t i = 0; i < rounds_left_.size(); ++i) {
    left_ += rounds_left_[i];
    left_of_unknown_cost_ += costs_[i] == seconds::zero() ? rounds_left_[i] : 0;
    left_of_known_cost_ += costs_[i] * rounds_left_[i];
  }
}

void progress::start(const std::string& what) {
  if (!shown_ || (printed_ && clock::now() - *printed_ < (in_place_ ? 0s : 10s))) {
    return;
  }
  printed_ = clock::now();
  const std::string remaining =
      done_ == 0
          ? ""
          : clock_time(left_of_known_cost_ + spent_ / done_ * left_of_unknown_cost_) + " left, ";
  const std::string line =
      fmt::format("[{}/{}] {}{}", done_ + 1, done_ + left_, remaining, text::printable(what));
  // Wrapping is off while the line is written, so that a long one cannot scroll.
  std::cerr << (in_place_ ? fmt::format("\r\x1b[K\x1b[?7l{}\x1b[?7h", line) : line + '\n');
}

void progress::finish(std::size_t index, bool last, seconds cost) {
  const std::uint64_t before = rounds_left_[index];
  const std::uint64_t after = rounds_left_[index] = last ? 0 : before - 1;
  if (costs_[index] == seconds::zero()) {
    left_of_unknown_cost_ -= before;
  }
  left_of_known_cost_ += cost * after - costs_[index] * before;
  costs_[index] = cost;
  left_ -= before - after;
  spent_ += cost;
  ++done_;
}

}  // namespace gpubench::sweep
