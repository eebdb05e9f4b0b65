#include "stats/power.hpp"

#include <cmath>

#include "stats/spread.hpp"

namespace gpubench::stats {

double minimum_detectable_effect(double false_alarm, double miss, double dof) {
  const double critical = t_exceeded(false_alarm, dof);
  const double unlucky_change = t_exceeded(miss, dof);
  // The root of the same quantile of F(dof, dof), by Cacoullos's relation to Student's t.
  const double scaled = unlucky_change / std::sqrt(dof);
  const double unlucky_error = scaled + std::hypot(scaled, 1);
  // The two kinds of bad luck are independent.
  return critical + std::hypot(unlucky_change, critical * (unlucky_error - 1));
}

}  // namespace gpubench::stats
