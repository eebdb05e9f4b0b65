// The flags that a result can carry.
#pragma once

#include <algorithm>

#include "results/model.hpp"

namespace gpubench::results {

namespace flag {
constexpr const char* noisy = "noisy";
constexpr const char* clock_unsteady = "clock_unsteady";
constexpr const char* contended = "contended";
constexpr const char* fits_in_cache = "fits_in_cache";
constexpr const char* timer_bound = "timer_bound";
constexpr const char* fresh_state = "fresh_state";
constexpr const char* split = "split";
constexpr const char* crashed_once = "crashed_once";
constexpr const char* unoptimised = "unoptimised";
constexpr const char* emulated_f64 = "emulated_f64";
constexpr const char* tuned = "tuned";
}  // namespace flag

/// A median is noisy when it is in doubt by more than this many times the precision asked for.
constexpr double noisy_precisions = 5;

inline bool has_flag(const case_result& result, std::string_view name) {
  return std::ranges::contains(result.flags, name);
}

/// Whether `a` was held to a lower accuracy than `b`. Rounding alone moves the measured tolerance
/// by a few times.
inline bool has_looser_tolerance(const case_result& a, const case_result& b) {
  constexpr double least_ratio = 8;
  return a.tolerance() && b.tolerance() && *a.tolerance() > least_ratio * *b.tolerance();
}

/// Flags stay sorted, each once.
inline void set_flag(case_result& result, const std::string& name) {
  const auto place = std::ranges::lower_bound(result.flags, name);
  if (place == result.flags.end() || *place != name) {
    result.flags.insert(place, name);
  }
}

}  // namespace gpubench::results
