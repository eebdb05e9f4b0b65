#include "formats/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>
#include <set>

#include "formats/report_sections.hpp"

namespace gpubench::formats {
namespace {

/// Whether an empty cell says that the column does not apply, or is a value like any other.
enum class blanks { do_not_apply, count };

/// Moves a column to the title if all its cells agree.
void hoist(section& part, std::string_view title, const std::string& prefix, blanks rule) {
  const auto index = std::ranges::find(case_columns, title, &column::title) - case_columns.begin();
  std::set<std::string> texts;
  for (const row& cells : part.table.rows) {
    if (!cells[index].empty() || rule == blanks::count) {
      texts.insert(cells[index]);
    }
  }
  if (texts.size() == 1) {
    part.title = text::joined({part.title, prefix + *texts.begin()}, "  ");
    std::ranges::for_each(part.table.rows, [&](row& cells) { cells[index].clear(); });
  }
}

/// "baseline on cpu-scalar", and the workloads whose speed-ups are over that.
using references = std::map<std::string, std::set<std::string_view>>;

section legend(const result_set& all, const references& used) {
  section part{
      .notes = {"kernel: median time per iteration, and its 95% interval. total: with transfers."}};
  std::vector<std::string> names;
  for (const auto& [name, workloads] : used) {
    names.push_back(used.size() == 1 ? name
                                     : fmt::format("{} ({})", name, fmt::join(workloads, ", ")));
  }
  if (!names.empty()) {
    part.notes.push_back(
        fmt::format("vs ref: kernel speed-up over {}. vs CPU: over the best CPU result.",
                    fmt::join(names, "; over ")));
  }
  if (std::ranges::any_of(all.entries, &analysis::entry::looser_tolerance)) {
    part.notes.emplace_back(
        "looser_tolerance: its check allows larger errors than those of the others beside it.");
  }
  if (!all.roofs.empty()) {
    part.notes.emplace_back(
        "ceiling: the share reached of the profile's ceiling that binds the case.");
  }
  return part;
}

/// A table for each workload, and their legend. Nothing when all results are a condensed profile.
section_list case_sections(const result_set& all, detail level) {
  // Someone who runs one profile workload alone is studying its cases.
  const auto is_shown = [&](const entry& each) {
    return each.timed() &&
           (!each.result->profile || level == detail::every_case ||
            all.entries.front().result->workload == all.entries.back().result->workload);
  };
  const auto workload = [](const entry& each) { return std::string_view(each.result->workload); };
  section_list content;
  references used;
  for (const auto& entries : group_by(all.entries, is_shown, workload)) {
    section& part = content.emplace_back(section{.table = {.columns = case_columns}});
    for (const entry* each : entries) {
      row& cells = part.table.rows.emplace_back();
      std::ranges::transform(case_cells(*each), std::back_inserter(cells), &cell::text);
      if (const entry* over = each->reference) {
        used[over->label.variant + " on " + over->device->backend].insert(workload(*each));
      }
    }
    hoist(part, "workload", "", blanks::count);
    hoist(part, "params", "", blanks::count);
    hoist(part, "memory", "memory=", blanks::do_not_apply);
  }
  if (!content.empty()) {
    content.push_back(legend(all, used));
  }
  return content;
}

}  // namespace

section_list summarise(const result_set& all, detail level) {
  const bool in_detail = level == detail::every_case || !all.is_crowded();
  section_list content = in_detail ? case_sections(all, level) : section_list{};
  const bool has_cases = !content.empty();
  const auto add = [&](section_list more) { std::ranges::move(more, std::back_inserter(content)); };
  content.insert(content.begin(), device_section(all));
  add(in_detail ? section_list{profile_section(all), latency_section(all), tuning_section(all)}
                : section_list{peer_section(all)});
  add(status_sections(all));
  content.push_back({.notes = caveats(all)});
  content.back().notes.push_back(status_counts_text(all));
  add(fleet_sections(all));
  if (has_cases) {
    add({fastest_section(all), crossover_section(all)});
  }
  return content;
}

void write_summary(std::ostream& out, const results::document& content) {
  const analysis::input only{"this sweep", &content};
  out << to_plain(summarise(analysis::make_result_set({&only, 1}), detail::condensed));
}

}  // namespace gpubench::formats
