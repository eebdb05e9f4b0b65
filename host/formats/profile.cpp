#include "formats/profile.hpp"

#include <fmt/format.h>
#include <gpubench/plan.h>

#include <algorithm>

#include "analysis/labels.hpp"
#include "base/text/units.hpp"
#include "results/flags.hpp"

namespace gpubench::report {
namespace {

struct figure {
  std::string what;  ///< tells apart the figures of one result
  double ns;
  std::string shown;
};

bool describes_device(const entry& each) {
  return each.timed() && each.result->profile && each.result->work;
}

std::vector<figure> figures_of(const results::case_result& result) {
  const std::string& kind = *result.profile;
  const results::work_record& work = *result.work;
  std::vector<figure> found;
  const auto add_rate = [&](std::string what, results::phase_kind phase, double amount,
                            const char* unit) {
    if (const results::phase_time* time = result.phase(phase); time != nullptr && amount > 0) {
      found.push_back(
          {std::move(what), time->median_ns, text::rate(amount / time->median_ns * 1e9, unit)});
    }
  };
  const auto add_time = [&](const char* what, results::phase_kind phase, std::uint64_t count) {
    if (const results::phase_time* time = result.phase(phase)) {
      const double ns = time->median_ns / static_cast<double>(std::max<std::uint64_t>(count, 1));
      found.push_back({what, ns, text::duration(ns)});
    }
  };
  if (kind == GB_PROFILE_BANDWIDTH || kind == GB_PROFILE_LOCAL_BANDWIDTH) {
    add_rate("", results::phase_kind::kernel, work.bytes, "B/s");
  } else if (kind == GB_PROFILE_COMPUTE || kind == GB_PROFILE_FLOP_RATE) {
    add_rate("", results::phase_kind::kernel, work.flops, flop_unit(result));
  } else if (kind == GB_PROFILE_LAUNCH) {
    add_time("in a batch", results::phase_kind::kernel, work.launches);
    add_time("round trip", results::phase_kind::dispatch, 1);
  } else if (kind == GB_PROFILE_TRANSFER) {
    const std::string mode = name_of(result.memory);
    add_rate(mode + " write", results::phase_kind::write, static_cast<double>(work.write_bytes),
             "B/s");
    add_rate(mode + " read", results::phase_kind::read, static_cast<double>(work.read_bytes),
             "B/s");
  } else if (kind != GB_PROFILE_LATENCY) {
    add_rate("", results::phase_kind::kernel, work.items, "item/s");
  }
  return found;
}

/// Signs for what qualifies a figure; `legend` collects those in use.
std::string signs_of(const entry& each, std::map<char, std::string>& legend) {
  const results::case_result& result = *each.result;
  std::string signs;
  const auto add = [&](bool applies, char sign, const char* meaning) {
    if (applies) {
      signs += sign;
      legend[sign] = meaning;
    }
  };
  add(result.is_unverified(), '?', "unverified");
  add(has_flag(result, results::flag::noisy) || has_flag(result, results::flag::clock_unsteady),
      '~', "noisy or clock_unsteady");
  add(*result.profile == GB_PROFILE_BANDWIDTH && has_flag(result, results::flag::fits_in_cache),
      '^', "fits_in_cache: not the bandwidth of main memory");
  add(each.roofline && each.roofline->above_ceiling(), '!', "above_ceiling");
  return signs;
}

std::string heading_of(const result_set& all, const entry& each) {
  return all.place_of(each) + (each.device->software ? " (software)" : "");
}

/// The index of `name` in `names`, to which it is added if new.
std::size_t slot(std::vector<std::string>& names, const std::string& name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) {
    names.push_back(name);
  }
  return index;
}

/// Each step as its middle time and its largest footprint. Footprints caught between two steps, and
/// slow spells that a larger footprint disproves, are left out.
std::string steps_text(const std::map<std::uint64_t, double>& ns_by_footprint) {
  constexpr double rise = 1.5;
  std::vector<std::pair<std::uint64_t, double>> points(ns_by_footprint.begin(),
                                                       ns_by_footprint.end());
  for (std::size_t i = points.size() - 1; i > 0; --i) {
    points[i - 1].second = std::min(points[i - 1].second, points[i].second);
  }
  std::vector<std::string> steps;
  for (std::size_t begin = 0, end = 1; begin < points.size(); ++end) {
    if (end < points.size() && points[end].second < rise * points[begin].second) {
      continue;
    }
    if (end - begin > 1 || begin == 0 || end == points.size() || points.size() < 8) {
      steps.push_back(fmt::format("{} to {}", text::duration(points[(begin + end) / 2].second),
                                  text::bytes(static_cast<double>(points[end - 1].first))));
    }
    begin = end;
  }
  return text::joined(steps);
}

}  // namespace

section profile_section(const result_set& all) {
  std::vector<std::string> measures;
  std::vector<std::string> devices;
  std::map<std::pair<std::size_t, std::size_t>, std::pair<const entry*, figure>> cells;
  for (const entry& each : all.entries) {
    if (!describes_device(each)) {
      continue;
    }
    const results::case_result& result = *each.result;
    for (const figure& found : figures_of(result)) {
      const std::string measure =
          text::joined({result.workload, problem_text(result), found.what}, " ");
      auto& [holder, best] = cells[{slot(measures, measure), slot(devices, heading_of(all, each))}];
      if (holder == nullptr || result.size > holder->result->size || found.ns < best.ns) {
        holder = &each;
        best = found;
      }
    }
  }

  section part{"Device profile", {{{"measure"}}}};
  for (const std::string& device : devices) {
    part.table.columns.push_back({device, text::align::right});
  }
  for (const std::string& measure : measures) {
    part.table.rows.emplace_back(devices.size() + 1)[0] = measure;
  }
  std::map<char, std::string> legend;
  for (const auto& [place, cell] : cells) {
    part.table.rows[place.first][place.second + 1] =
        signs_of(*cell.first, legend) + cell.second.shown;
  }
  std::vector<std::string> meanings;
  meanings.reserve(legend.size());
  for (const auto& [sign, meaning] : legend) {
    meanings.push_back(fmt::format("{} {}", sign, meaning));
  }
  if (!meanings.empty()) {
    part.notes.push_back(text::joined(meanings, "; "));
  }
  return part;
}

section latency_section(const result_set& all) {
  std::vector<std::string> labels;
  std::map<std::size_t, std::map<std::uint64_t, double>> curves;
  for (const entry& each : all.entries) {
    const results::case_result& result = *each.result;
    if (describes_device(each) && *result.profile == GB_PROFILE_LATENCY && result.work->items > 0) {
      const bool unverified = result.is_unverified();
      const std::string label = text::joined(
          {heading_of(all, each), problem_text(result), unverified ? "(unverified)" : ""}, " ");
      const double ns = result.kernel_ns() / result.work->items;
      double& best =
          curves[slot(labels, label)].emplace(result.work->footprint_bytes, ns).first->second;
      best = std::min(best, ns);
    }
  }
  section part{"Memory latency", {{{"device"}, {"time per access, up to a footprint"}}}};
  for (const auto& [index, curve] : curves) {
    part.table.rows.push_back({labels[index], steps_text(curve)});
  }
  return part;
}

}  // namespace gpubench::report
