#include "analysis/winners.hpp"

#include <gpubench/plan.h>

namespace gpubench::analysis {
namespace {

bool is_a_computation(const entry& each) {
  const auto& profile = each.result->profile;
  return each.timed() &&
         (!profile || *profile == GB_PROFILE_FLOP_RATE || *profile == GB_PROFILE_ITEM_RATE);
}

/// The best GPU result against the best CPU result, at one size.
struct size_point {
  const entry* gpu = nullptr;
  double speedup = 0;
  bool significant = false;  ///< their intervals do not overlap

  [[nodiscard]] bool gpu_wins() const { return speedup > 1; }
};

bool lies_below(const phase_time& a, const phase_time& b) {
  return (a.ci95_ns ? a.ci95_ns->back() : a.median_ns) <
         (b.ci95_ns ? b.ci95_ns->front() : b.median_ns);
}

std::vector<size_point> points_of(const size_series& series, phase_kind phase) {
  std::vector<size_point> points;
  for (const entry* each : series) {
    const std::optional<double> speedup = each->over_best_cpu(phase);
    if (each->on_cpu() || !speedup) {
      continue;
    }
    if (points.empty() || points.back().gpu->result->size != each->result->size) {
      points.push_back({.gpu = each});
    }
    if (*speedup > points.back().speedup) {
      const phase_time& gpu = *each->time(phase);
      const phase_time& cpu = *each->best_cpu(phase)->time(phase);
      points.back() = {.gpu = each,
                       .speedup = *speedup,
                       .significant = lies_below(gpu, cpu) || lies_below(cpu, gpu)};
    }
  }
  return points;
}

}  // namespace

std::vector<size_series> find_series(const result_set& all) {
  return group_by(all.entries, is_a_computation, [](const entry& each) {
    return std::pair(each.problem_at_any_size(), each.source);
  });
}

const entry& fastest_of(const size_series& series) {
  return *std::ranges::max(series, {}, [](const entry* each) {
    return std::pair(each->result->size, -each->result->kernel_ns());
  });
}

std::optional<crossing> find_crossing(const size_series& series, phase_kind phase) {
  const std::vector<size_point> points = points_of(series, phase);
  if (points.empty()) {
    return std::nullopt;
  }
  const size_point& last = points.back();
  const auto outcome = [&](crossing_kind wins, const size_point& from, const size_point& to) {
    return crossing{.wins = wins,
                    .from = from.gpu->result->size,
                    .to = to.gpu->result->size,
                    .largest_size = last.gpu->result->size,
                    .speedup = last.speedup,
                    .within_noise = !last.significant,
                    .memory = last.gpu->result->memory};
  };
  const auto first_win = std::ranges::find_if(points, &size_point::gpu_wins);
  if (first_win == points.end()) {
    return outcome(crossing_kind::never, points.front(), last);
  }
  if (!last.gpu_wins()) {
    return outcome(crossing_kind::only, *first_win,
                   *std::ranges::find_if(points.rbegin(), points.rend(), &size_point::gpu_wins));
  }
  const auto loss = std::ranges::find_if_not(points.rbegin(), points.rend(), &size_point::gpu_wins);
  if (loss == points.rend()) {
    return outcome(crossing_kind::always, points.front(), last);
  }
  // Sizes around the last loss that are too close to call belong inside the range.
  const auto from = std::ranges::find_if(loss, points.rend() - 1, &size_point::significant);
  const auto to = std::ranges::find_if(loss.base(), points.end() - 1, &size_point::significant);
  return outcome(crossing_kind::between, *from, *to);
}

std::vector<crossover> find_crossovers(const result_set& all) {
  std::vector<crossover> found;
  for (const size_series& series : find_series(all)) {
    std::map<std::string, size_series> by_device;
    for (const entry* each : series) {
      by_device[each->device->id].push_back(each);
    }
    for (const auto& [id, own] : by_device) {
      if (const auto kernel = find_crossing(own, phase_kind::kernel)) {
        const entry& first = *own.front();
        found.push_back(
            {.workload = first.result->workload,
             .problem = first.label.problem,
             .device = text::joined({all.sources[first.source].label, id}, " "),
             .model = first.device->name,
             .unverified = std::ranges::any_of(own, &case_result::is_unverified, &entry::result),
             .looser_tolerance = std::ranges::any_of(own, &entry::looser_tolerance),
             .kernel = *kernel,
             .with_transfers = find_crossing(own, phase_kind::total)});
      }
    }
  }
  return found;
}

}  // namespace gpubench::analysis
