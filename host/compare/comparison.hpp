// What `compare` and `ab` find.
#pragma once

#include "results/model.hpp"

namespace gpubench::compare {

BOOST_DEFINE_ENUM_CLASS(verdict_kind, slower, faster, same, inconclusive, broken, only_old,
                        only_new)

/// Why a case leaves the gate unable to tell.
BOOST_DEFINE_ENUM_CLASS(doubt_kind, missing, inconclusive)

using interval = std::array<double, 2>;

struct comparison {
  std::string case_;
  std::optional<double> ratio;  ///< new time over old
  std::optional<interval> ci95;
  std::optional<double> detectable_ratio;  ///< the least slowdown that would probably be caught
  verdict_kind verdict = verdict_kind::inconclusive;
  std::string device;  ///< the model
  std::optional<double> old_ns;
  std::optional<double> new_ns;
  std::optional<std::string> reason;  ///< why it is broken, or has no ratio
  bool unverified = false;
  std::optional<double> drift_ratio;  ///< the part of `ratio` that the reference kernel shares
  std::optional<doubt_kind> doubt;
  bool had_time = false;  ///< on the old side, so that the new one owes an answer
};
GB_JSON_FIELDS(comparison, case_, ratio, ci95, detectable_ratio, verdict, device, old_ns, new_ns,
               reason, unverified, drift_ratio, doubt)

struct comparison_set {
  results::phase_kind phase = results::phase_kind::kernel;
  double threshold = 0;
  double rule_out = 0;
  std::vector<comparison> comparisons;
  std::vector<std::string> warnings;
  std::string advice;  ///< what to do next
};
GB_JSON_FIELDS(comparison_set, phase, threshold, rule_out, comparisons, warnings, advice)

}  // namespace gpubench::compare
