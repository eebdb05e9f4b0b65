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

std::vector<double> known_latencies(const results::case_result& result) {
  std::vector<double> known = result.core_latency_ns.value_or(std::vector<double>{});
  std::erase(known, 0.0);
  return known;
}

/// What the median round may have had: its own latency, or else any that the run saw.
std::vector<double> likely_latencies(const results::case_result& result,
                                     const results::machine_record& machine) {
  const std::vector<double> known = known_latencies(result);
  return known.empty() ? machine.core_latency_ns : std::vector{stats::median(known)};
}

std::optional<core_move> move_between(const std::vector<double>& near,
                                      const std::vector<double>& far) {
  if (near.empty() || far.empty()) {
    return std::nullopt;
  }
  const core_move move{.near_ns = std::ranges::min(near), .far_ns = std::ranges::max(far)};
  return move.far_ns > moved_ratio * move.near_ns ? std::optional(move) : std::nullopt;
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
  const std::vector<double> before = known_latencies(*pair.before.result);
  const std::vector<double> after = known_latencies(*pair.after.result);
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

core_moves find_core_moves(const pairing& pair, const results::document& old_run,
                           const results::document& new_run) {
  const results::device_record& device = *pair.after.device;
  const auto before = std::ranges::find(old_run.machines, pair.before.device->machine,
                                        &results::machine_record::name);
  const auto after =
      std::ranges::find(new_run.machines, device.machine, &results::machine_record::name);
  if (device.kind != results::device_kind::cpu || device.reference ||
      before == old_run.machines.end() || after == new_run.machines.end() ||
      before->processor != after->processor || before->cores != after->cores) {
    return {};
  }
  const std::vector<double> old_ns = likely_latencies(*pair.before.result, *before);
  const std::vector<double> new_ns = likely_latencies(*pair.after.result, *after);
  return {.apart = move_between(old_ns, new_ns), .together = move_between(new_ns, old_ns)};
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
