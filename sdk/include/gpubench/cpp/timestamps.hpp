// Counting the timestamps that steps ask for.
#pragma once

#include <gpubench/plan.h>

#include <cstdint>

namespace gpubench {

/// How many pairs of a start and an end one iteration of a gb_step or a gb_command gives.
template <class Step>
constexpr std::uint64_t timestamp_pairs(const Step& step) {
  return (step.flags & GB_STEP_TIMESTAMPS) != 0 ? step.repeat : 0;
}

/// The same for `iterations` of a range of them.
template <class Steps>
constexpr std::uint64_t timestamp_pairs(const Steps& steps, std::uint64_t iterations) {
  std::uint64_t pairs = 0;
  for (const auto& each : steps) {
    pairs += timestamp_pairs(each);
  }
  return pairs * iterations;
}

}  // namespace gpubench
