// Sampling two live workers in turn, so that drift hits both alike.
#pragma once

#include "base/system/interrupt.hpp"
#include "compare/ab/sides.hpp"
#include "compare/comparison.hpp"

namespace gpubench::ab {

struct interleaving {
  results::phase_kind phase = results::phase_kind::kernel;
  double threshold = 0;
  double rule_out = 0;
  seconds budget{0};  ///< for each case
  bool show_progress = true;
};

struct outcome {
  compare::comparison_set compared;
  bool any_failed = false;
  std::optional<system::interrupted> interruption;
};

/// Gives each case fresh pairs of workers until its verdict is clear or its budget ends.
outcome interleave(const side& a, const side& b, const std::vector<case_pair>& pairs,
                   const interleaving& how);

}  // namespace gpubench::ab
