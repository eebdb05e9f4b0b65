#include "analysis/profile.hpp"

#include <gpubench/plan.h>

namespace gpubench::analysis {
namespace {

/// Empty for a result that is no part of a profile.
std::string profile_kind(const entry& each) {
  return each.timed() && each.result->work ? each.result->profile.value_or("") : "";
}

std::vector<profile_figure> figures_of(const entry& each) {
  using enum phase_kind;
  const std::string kind = profile_kind(each);
  const results::work_record work = each.result->work.value_or(results::work_record{});
  std::vector<profile_figure> found;
  const auto measure = [&](const std::string& what) {
    return text::joined({each.result->workload, each.label.problem, what}, " ");
  };
  const auto add_rate = [&](const std::string& what, phase_kind phase, double amount,
                            const char* unit) {
    if (const phase_time* time = each.result->phase(phase); time != nullptr && amount > 0) {
      found.push_back(
          {&each, measure(what), time->median_ns, rate{amount / time->median_ns * 1e9, unit}});
    }
  };
  const auto add_time = [&](const char* what, phase_kind phase, std::uint64_t count) {
    if (const phase_time* time = each.result->phase(phase)) {
      found.push_back({&each, measure(what), time->median_ns / static_cast<double>(count)});
    }
  };
  if (kind == GB_PROFILE_BANDWIDTH || kind == GB_PROFILE_LOCAL_BANDWIDTH) {
    add_rate("", kernel, work.bytes, "B/s");
  } else if (kind == GB_PROFILE_COMPUTE || kind == GB_PROFILE_FLOP_RATE) {
    add_rate("", kernel, work.flops, flop_unit(work.arithmetic));
  } else if (kind == GB_PROFILE_LAUNCH) {
    add_time("in a batch", kernel, std::max<std::uint64_t>(work.launches, 1));
    add_time("round trip", dispatch, 1);
  } else if (kind == GB_PROFILE_TRANSFER) {
    const std::string mode = name_of(each.result->memory);
    add_rate(mode + " write", write, static_cast<double>(work.write_bytes), "B/s");
    add_rate(mode + " read", read, static_cast<double>(work.read_bytes), "B/s");
  } else if (!kind.empty() && kind != GB_PROFILE_LATENCY) {
    add_rate("", kernel, work.items, "item/s");
  }
  return found;
}

}  // namespace

std::vector<latency_step> latency_steps(const latency_curve& curve) {
  constexpr double least_rise = 1.5;      // cache levels lie further apart; TLB misses cost less
  constexpr std::size_t dense_curve = 8;  // with fewer points, one alone may be a whole level
  std::map<std::uint64_t, double> least_ns;
  for (const entry* each : curve) {
    const double ns = each->result->kernel_ns() / each->result->work->items;
    double& least = least_ns.emplace(each->result->work->footprint_bytes, ns).first->second;
    least = std::min(least, ns);
  }
  std::vector<std::pair<std::uint64_t, double>> points(least_ns.begin(), least_ns.end());
  for (std::size_t i = points.size() - 1; i > 0; --i) {
    points[i - 1].second = std::min(points[i - 1].second, points[i].second);
  }
  std::vector<latency_step> steps;
  for (std::size_t begin = 0, end = 1; begin < points.size(); ++end) {
    if (end < points.size() && points[end].second < least_rise * points[begin].second) {
      continue;
    }
    if (end - begin > 1 || begin == 0 || end == points.size() || points.size() < dense_curve) {
      steps.push_back({points[end - 1].first, points[(begin + end) / 2].second});
    }
    begin = end;
  }
  return steps;
}

std::vector<profile_figure> find_profile_figures(const result_set& all) {
  insertion_ordered_map<std::pair<std::string, std::string>, profile_figure> found;
  for (const entry& each : all.entries) {
    for (const profile_figure& figure : figures_of(each)) {
      profile_figure& best = found[{figure.measure, each.label.place}];
      if (best.from == nullptr || each.result->size > best.from->result->size ||
          figure.ns < best.ns) {
        best = figure;
      }
    }
  }
  return found.values();
}

std::vector<latency_curve> find_latency_curves(const result_set& all) {
  const auto is_latency = [](const entry& each) {
    return profile_kind(each) == GB_PROFILE_LATENCY && each.result->work->items > 0;
  };
  return group_by(all.entries, is_latency, [](const entry& each) {
    return std::tie(each.label.place, each.label.problem, each.result->status);
  });
}

}  // namespace gpubench::analysis
