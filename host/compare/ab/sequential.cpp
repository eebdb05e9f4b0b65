#include "compare/ab/sequential.hpp"

#include <algorithm>
#include <cmath>

#include "stats/samples.hpp"

namespace gpubench::ab {
namespace {

/// Few, since each takes a share of the error rate; further apart as a pair comes to tell less.
constexpr std::array<std::size_t, 9> looks{fewest_pairs, 6, 10, 16, 25, 40, 70, 150, 400};
constexpr double tail_per_look = 0.025 / (looks.size() + 1);

/// Equal ratios come from a coarse clock, not from a device without noise.
constexpr double least_error = 1e-4;

}  // namespace

bool is_look(std::size_t pairs) { return std::ranges::binary_search(looks, pairs); }

void judge(compare::comparison& subject, std::vector<double> log_ratios, std::size_t cases,
           double threshold) {
  // A 20% trimmed mean, with Tukey and McLaughlin's error from the winsorised values. One process
  // that was disturbed then neither moves the result nor hides it. Under ten, none can be spared.
  std::ranges::sort(log_ratios);
  const std::size_t cut = log_ratios.size() < 10 ? 0 : log_ratios.size() / 5;
  const auto kept = std::span(log_ratios).subspan(cut, log_ratios.size() - 2 * cut);
  for (double& value : log_ratios) {
    value = std::clamp(value, kept.front(), kept.back());
  }
  const auto count = static_cast<double>(kept.size());
  const double error = std::sqrt(stats::squared_deviations(log_ratios) / (count * (count - 1)));
  subject.ratio = std::exp(stats::mean(kept));
  compare::judge(
      subject, {.standard_error = std::max(error, least_error), .dof = count - 1},
      {.interval = tail_per_look, .false_alarm = tail_per_look / static_cast<double>(cases)},
      threshold);
}

}  // namespace gpubench::ab
