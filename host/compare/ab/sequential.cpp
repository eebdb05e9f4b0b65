#include "compare/ab/sequential.hpp"

#include <algorithm>
#include <cmath>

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
  // A fifth is trimmed from each end. Under ten pairs, none can be spared.
  const std::size_t cut = log_ratios.size() < 10 ? 0 : log_ratios.size() / 5;
  stats::estimate change = stats::trimmed_mean(std::move(log_ratios), cut);
  change.standard_error = std::max(change.standard_error, least_error);
  subject.ratio = std::exp(change.value);
  compare::judge(
      subject, {.measured = change},
      {.interval = tail_per_look, .false_alarm = tail_per_look / static_cast<double>(cases)},
      threshold);
}

}  // namespace gpubench::ab
