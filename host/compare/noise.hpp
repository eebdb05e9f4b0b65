// How far apart two runs of unchanged code can lie, judged from their rounds.
#pragma once

#include <span>

#include "compare/verdict.hpp"

namespace gpubench::compare {

/// One case's log round medians in the two runs.
struct paired_rounds {
  std::vector<double> before;
  std::vector<double> after;
  double shift = 0;  ///< the log of new median over old
};

/// For all the cases of one device, in their order.
std::vector<uncertainty> estimate_uncertainty(std::span<const paired_rounds> cases);

/// The least and greatest latency between cores that two runs on like machines saw, if those are so
/// far apart that the cores must have been moved.
std::optional<interval> moved_cores(const results::machine_record& before,
                                    const results::machine_record& after);

/// The slack for a kernel on several cores that were moved.
double placement_allowance(double latency_ns, double kernel_ns);

/// The slack for a result flagged noisy, and 0 for any other. Such samples often lie on two levels,
/// and all the rounds of a run can settle on either by chance.
double noisy_allowance(const results::case_result& result, results::phase_kind phase);

}  // namespace gpubench::compare
