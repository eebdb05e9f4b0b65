#include "stats/trimmed_mean.hpp"

#include <algorithm>
#include <cmath>

#include "stats/samples.hpp"

namespace gpubench::stats {

estimate trimmed_mean(std::vector<double> values, std::size_t cut) {
  std::ranges::sort(values);
  const auto kept = std::span(values).subspan(cut, values.size() - 2 * cut);
  for (double& value : values) {
    value = std::clamp(value, kept.front(), kept.back());
  }
  const auto count = static_cast<double>(kept.size());
  return {.value = mean(kept),
          .standard_error = std::sqrt(squared_deviations(values) / (count * (count - 1))),
          .dof = count - 1};
}

}  // namespace gpubench::stats
