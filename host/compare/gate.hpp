// From the verdicts on all cases to one answer, and what to do about it.
#pragma once

#include <set>

#include "compare/comparison.hpp"

namespace gpubench::compare {

enum class gate_answer { passed, could_not_tell, nothing_compared, regression };

struct gate_rules {
  double rule_out = 0.25;  ///< the slowdown that every interval must exclude
  std::set<verdict_kind> failing{verdict_kind::slower, verdict_kind::broken};
  std::set<doubt_kind> allowed;
};

/// Fills in each case's doubt, and the advice. `sharpen` says how to get narrower intervals.
gate_answer apply_gate(comparison_set& found, const gate_rules& rules, std::string_view sharpen);

}  // namespace gpubench::compare
