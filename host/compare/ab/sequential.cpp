#include "compare/ab/sequential.hpp"

#include <algorithm>
#include <cmath>

#include "stats/samples.hpp"
#include "stats/spread.hpp"

namespace gpubench::ab {
namespace {

constexpr std::array<std::size_t, 9> looks{fewest_pairs, 6, 10, 16, 25, 40, 70, 150, 400};
constexpr double tail_per_look = 0.025 / (looks.size() + 1);

struct estimate {
  double centre;
  double error;
  double dof;
};

/// The mean without the outer fifths, with its error after Tukey and McLaughlin. One process that
/// was disturbed then neither moves the result nor hides it.
estimate trimmed_mean(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t cut = values.size() < 10 ? 0 : values.size() / 5;
  const std::span<const double> kept = std::span(values).subspan(cut, values.size() - 2 * cut);
  for (double& value : values) {
    value = std::clamp(value, kept.front(), kept.back());
  }
  const auto count = static_cast<double>(kept.size());
  // Equal ratios come from a coarse clock, not from a device without noise.
  constexpr double least_error = 1e-4;
  return {
      stats::mean(kept),
      std::max(least_error, std::sqrt(stats::squared_deviations(values) / (count * (count - 1)))),
      count - 1};
}

}  // namespace

bool is_look(std::size_t pairs) { return std::ranges::binary_search(looks, pairs); }

void judge(compare::comparison& subject, std::vector<double> log_ratios, std::size_t cases,
           double threshold) {
  const estimate found = trimmed_mean(std::move(log_ratios));
  const auto reach = [&](double tail) { return stats::t_exceeded(tail, found.dof) * found.error; };
  const auto around = [&](double width) {
    return compare::interval{std::exp(found.centre - width), std::exp(found.centre + width)};
  };
  const double corrected_reach = reach(tail_per_look / static_cast<double>(cases));
  subject.ratio = std::exp(found.centre);
  subject.ci95 = around(reach(tail_per_look));
  constexpr double missed = 0.1;
  subject.detectable_ratio =
      std::exp(std::max(corrected_reach, std::log1p(threshold)) + reach(missed));
  subject.verdict =
      compare::verdict_of(*subject.ratio, *subject.ci95, around(corrected_reach), threshold);
}

}  // namespace gpubench::ab
