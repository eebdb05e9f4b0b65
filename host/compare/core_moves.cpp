#include "compare/core_moves.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "stats/samples.hpp"

namespace gpubench::compare {
namespace {

/// Cores that stay where they are vary by less than this factor.
constexpr double moved_ratio = 2;
/// A move that can cost less is left to the rounds' spread.
constexpr double least_cost = 0.01;

/// Those that are known. Two kinds of processor differ in latency without any move.
std::vector<double> latencies_of(const device_result& side, const pairing& pair) {
  if (!side.result->core_latency_ns || pair.before.device->name != pair.after.device->name) {
    return {};
  }
  return *side.result->core_latency_ns | std::views::filter([](double ns) { return ns > 0; }) |
         std::ranges::to<std::vector>();
}

bool is_like(double latency_ns, double least_ns) {
  return latency_ns >= least_ns && latency_ns <= moved_ratio * least_ns;
}

results::case_result rounds_like(const results::case_result& whole, results::phase_kind phase,
                                 double least_ns) {
  const auto kept = [&](const std::vector<double>& series) {
    std::vector<double> some;
    for (const auto [value, latency_ns] : std::views::zip(series, *whole.core_latency_ns)) {
      if (is_like(latency_ns, least_ns)) {
        some.push_back(value);
      }
    }
    return some;
  };
  results::case_result part = whole;
  results::phase_time& time = part.time->at(phase);
  time.rounds_ns = kept(time.rounds_ns);
  time.median_ns = stats::median(time.rounds_ns);
  if (whole.reference_ns) {
    part.reference_ns = kept(*whole.reference_ns);
  }
  part.core_latency_ns = kept(*whole.core_latency_ns);
  return part;
}

}  // namespace

std::optional<like_rounds> find_like_rounds(const pairing& pair, results::phase_kind phase) {
  const std::vector<double> before = latencies_of(pair.before, pair);
  const std::vector<double> after = latencies_of(pair.after, pair);
  const auto covers_each_round = [&](const device_result& side) {
    return side.result->core_latency_ns->size() == side.result->phase(phase)->rounds_ns.size();
  };
  if (before.empty() || after.empty() || !covers_each_round(pair.before) ||
      !covers_each_round(pair.after)) {
    return std::nullopt;
  }
  std::vector<double> all = before;
  all.append_range(after);
  std::ranges::sort(all);
  if (is_like(all.back(), all.front()) ||
      cost_of_distance(pair, all.back(), pair.before.result->phase(phase)->median_ns) <
          least_cost) {
    return std::nullopt;
  }
  // The latencies alone choose the rounds: those whose counts give the closest comparison.
  const auto worth = [&](double least_ns) {
    const auto count_in = [&](const std::vector<double>& side) {
      return static_cast<double>(
          std::ranges::count_if(side, [&](double ns) { return is_like(ns, least_ns); }));
    };
    const double old_count = count_in(before);
    const double new_count = count_in(after);
    return std::min(old_count, new_count) < 2 ? 0 : 1 / (1 / old_count + 1 / new_count);
  };
  const double least_ns = std::ranges::max(all, {}, worth);
  if (worth(least_ns) == 0) {
    return std::nullopt;
  }
  return like_rounds{rounds_like(*pair.before.result, phase, least_ns),
                     rounds_like(*pair.after.result, phase, least_ns)};
}

std::optional<core_move> find_core_move(const pairing& pair) {
  const std::vector<double> before = latencies_of(pair.before, pair);
  const std::vector<double> after = latencies_of(pair.after, pair);
  if (before.empty() || after.empty()) {
    return std::nullopt;
  }
  const core_move move{stats::median(before), stats::median(after)};
  const auto [near_ns, far_ns] = std::minmax(move.before_ns, move.after_ns);
  return is_like(far_ns, near_ns) ? std::nullopt : std::optional(move);
}

double cost_of_distance(const pairing& pair, double latency_ns, double time_ns) {
  constexpr double spinning_round_trips = 2;  // as a launch starts, and as it ends
  constexpr double driver_round_trips = 16;   // with its queues and locks: PoCL shows about 12
  const auto& work = pair.after.result->work;
  const auto launches = static_cast<double>(std::max<std::uint64_t>(work ? work->launches : 1, 1));
  const double round_trips =
      pair.after.device->software ? driver_round_trips : spinning_round_trips;
  return std::log1p(launches * round_trips * latency_ns / time_ns);
}

}  // namespace gpubench::compare
