// Judges a case's outputs, and credits the iterations that they show.
#pragma once

#include <atomic>
#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/planner.hpp>
#include <mutex>

#include "reference.hpp"

namespace mandelbrot {

/// Few points escape late, so the counts alone would pass a kernel that gives up early. Where an
/// orbit has got to shows how many steps it took.
struct outputs {
  gpubench::buffer<std::uint32_t> counts;
  gpubench::buffer<float> final_x;
};

/// Follows each point once, on the thread that first asks for it.
class known_orbits {
 public:
  explicit known_orbits(std::uint64_t size)
      : ends_(size), followed_(gpubench::ceil_div(size, run)) {}

  /// All the points, of which [begin, end) are valid.
  std::span<const orbit_end> covering(std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t first = begin / run * run; first < end; first += run) {
      std::call_once(followed_[first / run], [&] {
        for (std::uint64_t i = first; i < std::min<std::uint64_t>(first + run, ends_.size()); ++i) {
          ends_[i] = follow(point_of(i, ends_.size()));
        }
      });
    }
    return ends_;
  }

 private:
  static constexpr std::uint64_t run = 256;

  std::vector<orbit_end> ends_;
  std::vector<std::once_flag> followed_;
};

class orbit_check {
 public:
  explicit orbit_check(const outputs& out) : out_(out) {}

  void prepare() {
    if (!known_) {
      known_.emplace(out_.counts.size());
    }
    iterations_ = sensitive_ = 0;
  }

  void judge_counts(std::uint64_t begin, std::uint64_t end, gpubench::verdict& found) {
    const std::span reference = known_->covering(begin, end);
    std::uint64_t iterations = 0;
    std::uint64_t sensitive = 0;
    for (std::uint64_t i = begin; i < end; ++i) {
      const std::uint32_t actual = out_.counts.result()[i];
      const bool same = actual == reference[i].count;
      const bool excused = !same && rounding_explains(point_of(i, reference.size()), actual);
      found.judge(i, actual, reference[i].count, same || excused);
      iterations += actual;
      sensitive += excused ? 1 : 0;
    }
    iterations_ += iterations;
    sensitive_ += sensitive;
  }

  void judge_final_x(std::uint64_t begin, std::uint64_t end, gpubench::verdict& found) {
    const std::span reference = known_->covering(begin, end);
    for (std::uint64_t i = begin; i < end; ++i) {
      found.compare(i, out_.final_x.result()[i],
                    out_.counts.result()[i] == max_count
                        ? gpubench::within(reference[i].x, reference[i].x_tolerance)
                        : gpubench::exactly(0));
    }
  }

  void finish(gpubench::findings& found) const {
    const std::uint64_t n = out_.counts.size();
    const std::uint64_t sensitive = sensitive_;
    // Among few points, chance alone can put some above the share.
    if (const std::uint64_t most = n / 100 + (n < (64 << 10) ? 6 : 0); sensitive > most) {
      throw gpubench::wrong_result(std::to_string(sensitive) + " of " + std::to_string(n) +
                                   " counts differ from the reference; rounding explains at most " +
                                   std::to_string(most));
    }
    const auto iterations = static_cast<double>(iterations_);
    found.work.flops = flops_per_iteration * iterations;
    found.metrics["mean_iterations"] = iterations / static_cast<double>(n);
    found.metrics["sensitive_items"] = static_cast<double>(sensitive);
  }

 private:
  /// z^2 + c is three multiply-adds; the exact doubling and the escape test are not counted.
  static constexpr double flops_per_iteration = 6;

  outputs out_;
  std::optional<known_orbits> known_;
  std::atomic<std::uint64_t> iterations_ = 0;
  std::atomic<std::uint64_t> sensitive_ = 0;  ///< counts that differ from the reference, with cause
};

inline void expect_orbits(gpubench::planner& p, const outputs& out) {
  const auto check = std::make_shared<orbit_check>(out);
  p.prepare_check([=] { check->prepare(); });
  p.check(out.counts, std::bind_front(&orbit_check::judge_counts, check));
  p.check(out.final_x, std::bind_front(&orbit_check::judge_final_x, check));
  p.finish(std::bind_front(&orbit_check::finish, check));
}

}  // namespace mandelbrot
