#include "compare/noise.hpp"

#include <algorithm>
#include <cmath>

#include "results/flags.hpp"
#include "stats/samples.hpp"
#include "stats/spread.hpp"

namespace gpubench::compare {
namespace {

using results::phase_kind;

/// Neighbours slow a processor's memory and caches, which the reference kernel does not feel. That
/// moves whole runs of the steadiest cases by a few percent.
constexpr double least_change_on_processor = 0.03;

/// A processor's rounds share the state of the machine, so they understate how far runs lie apart.
/// Where no reference kernel shows that state, they count as a third as many. A GPU's speed is
/// watched in every round.
constexpr double unwatched_design_effect = 3;

/// One case's log round medians in the two runs.
struct paired_rounds {
  std::vector<double> before;
  std::vector<double> after;
};

std::vector<double> log_rounds(const device_result& each, phase_kind phase) {
  return stats::logarithms(each.result->phase(phase)->rounds_ns);
}

std::vector<double> log_rounds_over_reference(const device_result& each, phase_kind phase) {
  std::vector<double> logs = log_rounds(each, phase);
  std::ranges::transform(logs, stats::logarithms(*each.result->reference_ns), logs.begin(),
                         std::minus());
  return logs;
}

/// Differences of medians, with moderated standard errors.
std::vector<stats::estimate> estimate_changes(const std::vector<paired_rounds>& cases) {
  std::vector<stats::spread> own;
  own.reserve(cases.size());
  for (const auto& [before, after] : cases) {
    own.push_back(stats::pooled(stats::spread_of(before), stats::spread_of(after)));
  }
  const std::vector<stats::spread> spreads = stats::moderate(own);
  std::vector<stats::estimate> changes;
  for (const auto& [before, after] : cases) {
    const stats::spread spread = spreads[changes.size()];
    const double of_medians =
        stats::median_variance(before.size()) + stats::median_variance(after.size());
    changes.push_back({.value = stats::median(after) - stats::median(before),
                       .standard_error = std::sqrt(spread.variance * of_medians),
                       .dof = spread.dof});
  }
  return changes;
}

/// The logarithm of what other processes may have cost one side alone, by taking turns on its
/// cores. The reference kernel is too short to feel that.
double cost_of_contention(const device_result& own, const device_result& other) {
  constexpr double shared_core_factor = 2;  // with one other process; more also scatter the rounds
  return has_flag(*own.result, results::flag::contended) &&
                 !has_flag(*other.result, results::flag::contended)
             ? std::log(shared_core_factor)
             : 0;
}

}  // namespace

bool has_reference(const pairing& pair, phase_kind phase) {
  return std::ranges::all_of(std::array{pair.before.result, pair.after.result}, [&](auto* each) {
    return each->reference_ns && each->reference_ns->size() == each->phase(phase)->rounds_ns.size();
  });
}

std::vector<evidence> weigh_changes(std::span<const pairing> cases, phase_kind phase,
                                    std::span<const core_moves> moves) {
  std::vector<paired_rounds> measured;
  std::vector<paired_rounds> relative;
  for (const pairing& pair : cases) {
    measured.push_back({log_rounds(pair.before, phase), log_rounds(pair.after, phase)});
    if (has_reference(pair, phase)) {
      relative.push_back({log_rounds_over_reference(pair.before, phase),
                          log_rounds_over_reference(pair.after, phase)});
    }
  }
  const std::vector<stats::estimate> changes = estimate_changes(measured);
  const std::vector<stats::estimate> relative_changes = estimate_changes(relative);
  auto next_relative = relative_changes.begin();
  std::vector<evidence> found;
  for (const pairing& pair : cases) {
    const double old_ns = pair.before.result->phase(phase)->median_ns;
    const double new_ns = pair.after.result->phase(phase)->median_ns;
    const bool on_processor = pair.after.device->kind == results::device_kind::cpu;
    evidence change{.measured = changes[found.size()],
                    .slower_by_machine = cost_of_contention(pair.after, pair.before),
                    .faster_by_machine = cost_of_contention(pair.before, pair.after),
                    .least_change = on_processor ? least_change_on_processor : 0};
    const auto [apart, together] = moves[found.size()];
    change.slower_by_machine += apart ? cost_of_distance(pair, apart->far_ns, old_ns) : 0;
    change.faster_by_machine += together ? cost_of_distance(pair, together->far_ns, new_ns) : 0;
    change.measured.value = std::log(new_ns / old_ns);  // as shown: medians of times, not of logs
    if (has_reference(pair, phase)) {
      if (const stats::estimate without_drift = *next_relative++; without_drift.dof > 0) {
        change.without_drift = without_drift;
      }
    } else if (on_processor) {
      change.measured.standard_error *= std::sqrt(unwatched_design_effect);
    }
    found.push_back(change);
  }
  return found;
}

}  // namespace gpubench::compare
