#include "formats/comparison.hpp"

#include <fmt/format.h>

#include "formats/cells.hpp"
#include "stats/samples.hpp"

namespace gpubench::formats {
namespace {

using namespace compare;
using enum verdict_kind;

constexpr std::array worst_first{broken, slower, faster, inconclusive, same, only_old, only_new};

row row_of(const comparison& each) {
  return {
      name_of(each.verdict),
      marked(each.case_, each.unverified),
      each.device,
      duration_text(each.old_ns),
      duration_text(each.new_ns),
      change_text(each.ratio),
      each.ci95 ? change_text(each.ci95->front()) + " to " + change_text(each.ci95->back()) : "",
      change_text(each.detectable_ratio),
      change_text(each.drift_ratio),
      each.reason.value_or("")};
}

section listing(std::string title, const comparison_set& found,
                std::initializer_list<verdict_kind> verdicts,
                std::optional<doubt_kind> doubt = std::nullopt) {
  table content{{{"verdict"},
                 {"case"},
                 {"device"},
                 numeric("old"),
                 numeric("new"),
                 numeric("time"),
                 numeric("95% interval"),
                 numeric("detectable"),
                 numeric("drift"),
                 {"reason"}}};
  for (const verdict_kind verdict : verdicts) {
    for (const comparison& each : found.comparisons) {
      if (each.verdict == verdict && (each.doubt == doubt || verdict == only_old)) {
        content.rows.push_back(row_of(each));
      }
    }
  }
  return {std::move(title), std::move(content)};
}

section outcome(const comparison_set& found) {
  const std::string counts = counts_text(worst_first, found.comparisons, &comparison::verdict);
  section part{"Outcome: " + (counts.empty() ? "no cases" : counts)};
  part.notes.push_back(fmt::format("Compared: {} time, at a threshold of {:g}%.",
                                   name_of(found.phase), 100 * found.threshold));
  std::vector<double> detectable;
  for (const comparison& each : found.comparisons) {
    if (each.detectable_ratio) {
      detectable.push_back(*each.detectable_ratio);
    }
  }
  if (!detectable.empty()) {
    part.notes.back() += fmt::format(" Detectable: {} in the typical case, {} in the noisiest.",
                                     change_text(stats::median(detectable)),
                                     change_text(std::ranges::max(detectable)));
  }
  for (const std::string& warning : found.warnings) {
    part.notes.push_back("Warning: " + warning);
  }
  return part;
}

}  // namespace

section_list comparison_sections(const comparison_set& found) {
  section_list content{
      outcome(found), listing("Changed", found, {broken, slower, faster}),
      listing("Could not tell", found, {inconclusive, same}, doubt_kind::inconclusive),
      listing("Unmatched", found, {only_old, only_new}),
      listing("No change shown", found, {inconclusive, same})};
  content.back().folded = true;
  content.push_back({.notes = {found.advice}});
  return content;
}

}  // namespace gpubench::formats
