// The device profile.
#include <gpubench/plan.h>

#include <set>

#include "analysis/profile.hpp"
#include "base/text/units.hpp"
#include "formats/report_sections.hpp"

namespace gpubench::formats {
namespace {

/// Signs for what qualifies a figure; `legend` collects those in use.
std::string signs_of(const entry& each, std::set<std::string>& legend) {
  const results::case_result& result = *each.result;
  std::string signs;
  const auto add = [&](bool applies, const char* sign_and_meaning) {
    if (applies) {
      signs += sign_and_meaning[0];
      legend.insert(sign_and_meaning);
    }
  };
  add(result.is_unverified(), "? unverified");
  add(each.looser_tolerance, "* looser_tolerance");
  add(has_flag(result, results::flag::noisy) || has_flag(result, results::flag::clock_unsteady),
      "~ noisy or clock_unsteady");
  add(*result.profile == GB_PROFILE_BANDWIDTH && has_flag(result, results::flag::fits_in_cache),
      "^ fits_in_cache: not the bandwidth of main memory");
  add(has_flag(result, results::flag::emulated_f64),
      "# emulated_f64: the rate of the driver's software, not a peak");
  add(each.roofline.above_ceiling(), "! above_ceiling");
  return signs;
}

}  // namespace

section profile_section(const result_set& all) {
  insertion_ordered_map<std::string, std::monostate> devices;
  insertion_ordered_map<std::string, row> measures;
  std::set<std::string> legend;
  for (const auto& [from, measure, ns, as_rate] : find_profile_figures(all)) {
    const std::size_t index = 1 + devices.index_of(device_text(*from));
    row& cells = measures[measure];
    cells.resize(std::max(cells.size(), index + 1));
    cells[0] = measure;
    cells[index] = signs_of(*from, legend) + (as_rate ? rate_text(as_rate) : text::duration(ns));
  }
  section part{"Device profile", {.columns = {{"measure"}}, .rows = measures.values()}};
  std::ranges::transform(devices.keys(), std::back_inserter(part.table.columns), numeric);
  if (!legend.empty()) {
    part.notes = {text::joined({legend.begin(), legend.end()}, "; ")};
  }
  return part;
}

section latency_section(const result_set& all) {
  section part{"Memory latency", {.columns = {{"device"}, {"time per access, up to a footprint"}}}};
  for (const analysis::latency_curve& curve : find_latency_curves(all)) {
    const entry* first = curve.front();
    std::vector<std::string> texts;
    for (const auto& [bytes, ns] : latency_steps(curve)) {
      texts.push_back(text::duration(ns) + " to " + text::bytes(static_cast<double>(bytes)));
    }
    const std::string label = text::joined({device_text(*first), first->label.problem}, " ");
    part.table.rows.push_back({marked(label, first->result->is_unverified()), text::joined(texts)});
  }
  return part;
}

}  // namespace gpubench::formats
