// A mean that a few disturbed values neither move nor hide.
#pragma once

#include <vector>

namespace gpubench::stats {

struct estimate {
  double value = 0;
  double standard_error = 0;
  double dof = 0;  ///< degrees of freedom; 0 when nothing is known of the error
};

/// The mean without the `cut` least and the `cut` greatest values, with Yuen's standard error from
/// the winsorised values. Two values must be left.
estimate trimmed_mean(std::vector<double> values, std::size_t cut);

}  // namespace gpubench::stats
