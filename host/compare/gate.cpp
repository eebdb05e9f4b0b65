#include "compare/gate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/names.hpp"
#include "compare/verdict.hpp"

namespace gpubench::compare {
namespace {

/// Empty if there is no regression.
std::string regressions_text(const comparison_set& found, const gate_rules& rules) {
  std::vector<std::string> parts;
  for (const verdict_kind verdict : rules.failing) {
    const auto count = std::ranges::count(found.comparisons, verdict, &comparison::verdict);
    if (count > 0) {
      parts.push_back(fmt::format("{} {}", text::counted(count, "case"), name_of(verdict)));
    }
  }
  return text::joined(parts);
}

std::string doubt_text(doubt_kind doubt, std::size_t count, double rule_out) {
  const std::string cases = text::counted(count, "case");
  return doubt == doubt_kind::missing
             ? fmt::format("the new side has no time for {}", cases)
             : fmt::format("a slowdown of {:g}% is not ruled out in {}", 100 * rule_out, cases);
}

}  // namespace

gate_answer apply_gate(comparison_set& found, const gate_rules& rules, std::string_view sharpen) {
  found.rule_out = rules.rule_out;
  std::map<doubt_kind, std::size_t> doubts;
  for (comparison& each : found.comparisons) {
    each.doubt = doubt_about(each, rules.rule_out);
    if (each.doubt) {
      ++doubts[*each.doubt];
    }
  }
  if (const std::string failing = regressions_text(found, rules); !failing.empty()) {
    found.advice = fmt::format(
        "Failed: {}. Mend what is listed; if the change is meant, make the new side the baseline.",
        failing);
    return gate_answer::regression;
  }
  if (std::ranges::none_of(found.comparisons,
                           [](const comparison& each) { return each.ratio.has_value(); })) {
    found.advice = fmt::format(
        "Failed: nothing was compared, as no case has a {} time on both sides. Give both the same "
        "cases.",
        name_of(found.phase));
    return gate_answer::nothing_compared;
  }
  std::vector<std::string> open;
  std::vector<std::string> waived;
  for (const auto& [doubt, count] : doubts) {
    const std::string what = doubt_text(doubt, count, rules.rule_out);
    if (rules.allowed.contains(doubt)) {
      waived.push_back(what);
    } else {
      open.push_back(fmt::format("{}: {}, or pass --allow {}", what,
                                 doubt == doubt_kind::missing ? "run it there too" : sharpen,
                                 name_of(doubt)));
    }
  }
  if (!open.empty()) {
    found.advice = fmt::format("Could not tell: {}.", text::joined(open, "; and "));
    return gate_answer::could_not_tell;
  }
  found.advice =
      waived.empty()
          ? fmt::format(
                "Passed: no case is shown to be slower, and a slowdown of {:g}% is ruled "
                "out. To rule out less, lower --rule-out.",
                100 * rules.rule_out)
          : fmt::format("Passed only by --allow: {}.", text::joined(waived, ", and "));
  return gate_answer::passed;
}

}  // namespace gpubench::compare
