// The fastest results, and where a GPU starts to win.
#include <fmt/format.h>

#include "base/text/units.hpp"
#include "formats/report_sections.hpp"

namespace gpubench::formats {
namespace {

std::string range_text(const analysis::crossing& found) {
  const std::string from = text::size(found.from);
  const std::string to = text::size(found.to);
  switch (found.wins) {
    case analysis::crossing_kind::always:
      return "already at " + from;
    case analysis::crossing_kind::between:
      return fmt::format("between {} and {}", from, to);
    case analysis::crossing_kind::only:
      return from == to ? "only at " + from : fmt::format("only within {} to {}", from, to);
    default:
      return (from == to ? "not at " : "not up to ") + to;
  }
}

}  // namespace

std::array<std::string, 2> crossing_cells(const std::optional<analysis::crossing>& found) {
  if (!found) {
    return {};
  }
  return {range_text(*found),
          fmt::format("{}{} {} at {}", found->within_noise ? "≈" : "",
                      factor_text(std::max(found->speedup, 1 / found->speedup)),
                      found->speedup >= 1 ? "faster" : "slower", text::size(found->largest_size))};
}

section fastest_section(const result_set& all) {
  section part{"Fastest at the largest size"};
  part.table.columns = {{"workload"},      numeric("size"), {"device"},        {"variant"},
                        numeric("kernel"), numeric("rate"), numeric("vs ref"), numeric("vs CPU")};
  for (const analysis::size_series& series : find_series(all)) {
    const entry& best = fastest_of(series);
    part.table.rows.push_back(
        {marked(workload_text(best), best.result->is_unverified(), best.looser_tolerance),
         text::size(best.result->size), device_text(best), best.label.variant,
         text::duration(best.result->kernel_ns()), rate_text(best.headline_rate()),
         factor_text(best.over_reference()),
         best.on_cpu() ? "" : factor_text(best.over_best_cpu())});
  }
  return part;
}

section crossover_section(const result_set& all) {
  section part{"Where a GPU starts to beat the best CPU result"};
  part.table.columns = {{"workload"},       {"GPU"},     {"by kernel time"}, numeric(""),
                        {"with transfers"}, numeric(""), {"memory"}};
  for (const analysis::crossover& each : find_crossovers(all)) {
    const auto& total = each.with_transfers;
    const auto [kernel_range, kernel_lead] = crossing_cells(each.kernel);
    const auto [total_range, total_lead] = crossing_cells(total);
    part.table.rows.push_back(
        {marked(text::joined({each.workload, each.problem}, " "), each.unverified,
                each.looser_tolerance),
         each.device, kernel_range, kernel_lead, total_range, total_lead,
         total && total->memory != results::memory_mode::copy ? name_of(total->memory) : ""});
    if (each.kernel.within_noise || (total && total->within_noise)) {
      part.notes = {"≈ marks a difference that is within the noise."};
    }
  }
  if (part.table.rows.empty() && !find_series(all).empty()) {
    part.notes = {
        std::ranges::all_of(all.entries, &entry::on_cpu)
            ? "No GPU was measured: every device here runs on the CPU."
            : "No workload has both a GPU and a CPU result at one size; add a CPU backend."};
  }
  return part;
}

}  // namespace gpubench::formats
