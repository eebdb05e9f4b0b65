#include "formats/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <ostream>

#include "analysis/labels.hpp"
#include "base/text/units.hpp"
#include "formats/answers.hpp"
#include "formats/fleet.hpp"
#include "formats/overview.hpp"
#include "formats/profile.hpp"

namespace gpubench::report {
namespace {

std::string interval_text(const results::phase_time& time) {
  if (!time.ci95_ns || time.median_ns <= 0) {
    return "";
  }
  const double percent = 100 * ((*time.ci95_ns)[1] / time.median_ns - 1);
  return percent >= 99.5 ? "wide" : fmt::format("±{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

std::vector<std::string> row_of(const result_set& all, const entry& each) {
  const results::case_result& result = *each.result;
  const results::phase_time* total = result.phase(results::phase_kind::total);
  const roofline_place place = each.roofline.value_or(roofline_place{});
  const bool has_modes = !each.on_cpu() || each.device->software;
  return {problem_text(result),
          text::size(result.size),
          all.place_of(each),
          result.variant,
          has_modes ? name_of(result.memory) : "",
          text::duration(result.kernel_ns()),
          interval_text(*result.kernel_time()),
          total != nullptr ? text::duration(total->median_ns) : "",
          rate_text(result),
          each.over_reference ? factor_text(*each.over_reference) : "",
          each.over_best_cpu ? factor_text(*each.over_best_cpu) : "",
          place.flops_per_byte ? text::significant(*place.flops_per_byte) : "",
          place.bound ? name_of(*place.bound) : "",
          place.share ? fmt::format("{:.0f}%", 100 * *place.share) : "",
          text::joined({text::joined(marks_of(each), " "), metrics_text(result)}, " ")};
}

/// Moves a column to the title if all its cells that are not empty agree.
void hoist(section& part, std::size_t column, std::string_view prefix, bool blanks_agree) {
  std::string shared = part.table.rows[0][column];
  for (const auto& row : part.table.rows) {
    shared = blanks_agree && shared.empty() ? row[column] : shared;
    if (row[column] != shared && !(blanks_agree && row[column].empty())) {
      return;
    }
  }
  if (!shared.empty()) {
    part.title += fmt::format("  {}{}", prefix, shared);
  }
  for (auto& row : part.table.rows) {
    row[column].clear();
  }
}

section workload_section(const result_set& all, std::span<const entry> entries, bool with_profile) {
  constexpr auto right = text::align::right;
  section part{entries[0].result->workload,
               {{{"params"},
                 {"size", right},
                 {"device"},
                 {"variant"},
                 {"memory"},
                 {"kernel", right},
                 {"95%", right},
                 {"total", right},
                 {"rate", right},
                 {"vs ref", right},
                 {"vs CPU", right},
                 {"flop/B", right},
                 {"bound"},
                 {"ceiling", right},
                 {"notes"}}}};
  for (const entry& each : entries) {
    if (each.timed() && (with_profile || !each.result->profile)) {
      part.table.rows.push_back(row_of(all, each));
    }
  }
  if (!part.table.rows.empty()) {
    hoist(part, 0, "", false);
    hoist(part, 4, "memory=", true);
  }
  return part;
}

section legend(const result_set& all) {
  section part{
      "", {}, {"kernel: median time per iteration, and its 95% interval. total: with transfers."}};
  const auto reference = std::ranges::find_if(
      all.entries, [](const entry& each) { return each.device->reference && each.over_reference; });
  if (reference != all.entries.end()) {
    part.notes.push_back(fmt::format("vs ref: kernel speed-up over {} on {}. ",
                                     reference->result->variant, reference->device->backend));
    part.notes.back() += "vs CPU: over the best CPU result.";
  }
  if (!all.roofs.empty()) {
    part.notes.emplace_back(
        "ceiling: the share reached of the profile's ceiling that binds the case.");
  }
  return part;
}

/// Nothing when there are only profile results, and those are condensed.
page case_sections(const result_set& all, bool every_case) {
  const auto workloads = stretches(all.entries, [](const entry& a, const entry& b) {
    return a.result->workload == b.result->workload;
  });
  // Someone who runs one profile workload alone is studying its cases.
  const bool with_profile = every_case || workloads.size() == 1;
  page content;
  for (const std::span<const entry> entries : workloads) {
    content.push_back(workload_section(all, entries, with_profile));
  }
  std::erase_if(content, std::mem_fn(&section::empty));
  return content;
}

}  // namespace

page summarise(const result_set& all, bool every_case) {
  const bool in_detail = every_case || !all.is_crowded();
  page content = in_detail ? case_sections(all, every_case) : page{};
  const bool has_cases = !content.empty();
  content.insert(content.begin(), device_section(all));
  if (has_cases) {
    content.push_back(legend(all));
  }
  if (in_detail) {
    content.push_back(profile_section(all));
    content.push_back(latency_section(all));
    content.push_back(tuning_section(all));
  } else {
    content.push_back(peer_section(all));
  }
  content.push_back(unsupported_section(all));
  content.push_back(failure_section(all));
  content.push_back({"", {}, caveats(all)});
  content.back().notes.push_back(tally_text(all));
  std::ranges::move(fleet_sections(inspect_fleet(all)), std::back_inserter(content));
  if (has_cases) {
    content.push_back(fastest_section(all));
    content.push_back(crossover_section(all));
  }
  return content;
}

void write_summary(std::ostream& out, const results::document& content) {
  const input only{"this sweep", &content};
  out << to_plain(summarise(make_result_set({&only, 1}), false));
}

}  // namespace gpubench::report
