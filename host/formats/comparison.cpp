#include "formats/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/labels.hpp"
#include "base/text/units.hpp"
#include "stats/samples.hpp"

namespace gpubench::compare {
namespace {

using enum verdict_kind;

constexpr std::array worst_first{broken, slower, faster, inconclusive, same, only_old, only_new};

std::string change(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

std::vector<std::string> row_of(const comparison& each) {
  return {name_of(each.verdict),
          each.case_ + (each.unverified ? " (unverified)" : ""),
          each.device,
          each.old_ns ? text::duration(*each.old_ns) : "",
          each.new_ns ? text::duration(*each.new_ns) : "",
          each.ratio ? change(*each.ratio) : "",
          each.ci95 ? change((*each.ci95)[0]) + " to " + change((*each.ci95)[1]) : "",
          each.detectable_ratio ? change(*each.detectable_ratio) : "",
          each.reason.value_or("")};
}

report::section listing(std::string title, const findings& found,
                        std::initializer_list<verdict_kind> verdicts) {
  constexpr auto right = text::align::right;
  text::table content{{{"verdict"},
                       {"case"},
                       {"device"},
                       {"old", right},
                       {"new", right},
                       {"time", right},
                       {"95% interval", right},
                       {"detectable", right},
                       {"reason"}}};
  for (const verdict_kind verdict : verdicts) {
    for (const comparison& each : found.comparisons) {
      if (each.verdict == verdict) {
        content.rows.push_back(row_of(each));
      }
    }
  }
  return {std::move(title), std::move(content)};
}

report::section outcome(const findings& found) {
  std::vector<std::string> counts;
  for (const verdict_kind verdict : worst_first) {
    if (const auto count = std::ranges::count(found.comparisons, verdict, &comparison::verdict)) {
      counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
    }
  }
  report::section part{
      fmt::format("Outcome: {}", counts.empty() ? "no cases" : text::joined(counts))};
  part.notes.push_back(fmt::format("Compared: {} time, at a threshold of {:g}%.",
                                   name_of(found.phase), 100 * found.threshold));
  std::vector<double> detectable;
  for (const comparison& each : found.comparisons) {
    if (each.detectable_ratio) {
      detectable.push_back(*each.detectable_ratio);
    }
  }
  if (!detectable.empty()) {
    part.notes.back() +=
        fmt::format(" Detectable: {} in the typical case, {} in the noisiest.",
                    change(stats::median(detectable)), change(std::ranges::max(detectable)));
  }
  for (const std::string& warning : found.warnings) {
    part.notes.push_back("Warning: " + warning);
  }
  if (!found.advice.empty()) {
    part.notes.push_back(found.advice);
  }
  return part;
}

}  // namespace

report::page present(const findings& found) {
  report::page content{outcome(found), listing("Changed", found, {broken, slower, faster}),
                       listing("Unmatched", found, {only_old, only_new}),
                       listing("No change shown", found, {inconclusive, same})};
  content.back().folded = true;
  return content;
}

}  // namespace gpubench::compare
