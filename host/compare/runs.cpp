#include "compare/runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/text/names.hpp"
#include "compare/core_moves.hpp"
#include "compare/noise.hpp"
#include "compare/pairing.hpp"
#include "results/flags.hpp"

namespace gpubench::compare {
namespace {

using results::case_status;

/// The chance of a false alarm allowed to each case, by Bonferroni's correction. All together get
/// 2.5% from 100 cases up, falling with the square root to 0.25% for one: a short run sees too
/// little of the noise, whose tails are heavier than assumed.
double false_alarm_rate(std::size_t tests) {
  const auto count = static_cast<double>(tests);
  return std::min(0.025, 0.0025 * std::sqrt(count)) / count;
}

std::string device_text(const pairing& pair) {
  const results::device_record& device =
      *(pair.after.device != nullptr ? pair.after : pair.before).device;
  return pair.has_twins ? fmt::format("{} ({} {})", device.name, device.machine, device.id)
                        : device.name;
}

std::string status_text(const results::case_result& result) {
  return text::joined({name_of(result.status), result.reason.value_or("")}, ": ");
}

std::string why_broken(const results::case_result& was, const results::case_result& is) {
  // Only a check that was tested and found weak gives `unverified` a reason.
  const bool newly_tested = is.is_unverified() && is.reason && !was.timed_on;
  return status_text(is) + (newly_tested ? " (1.0 did not test checks, so the workload may be "
                                           "unchanged: mend its check, or record a new baseline)"
                                         : "");
}

std::optional<double> median_ns(const device_result& each, results::phase_kind phase) {
  const results::phase_time* time = each.result != nullptr ? each.result->phase(phase) : nullptr;
  return time != nullptr ? std::optional(time->median_ns) : std::nullopt;
}

/// All that needs no statistics. It has a ratio only if it is to be tested.
comparison describe(const pairing& pair, results::phase_kind phase) {
  const results::case_result* was = pair.before.result;
  const results::case_result* is = pair.after.result;
  const results::case_result& latest = is != nullptr ? *is : *was;
  comparison found{.case_ = latest.case_,
                   .device = device_text(pair),
                   .old_ns = median_ns(pair.before, phase),
                   .new_ns = median_ns(pair.after, phase),
                   .unverified = latest.status == case_status::unverified};
  found.had_time = found.old_ns.value_or(0) > 0;
  if (was == nullptr || is == nullptr) {
    found.verdict = was == nullptr ? verdict_kind::only_new : verdict_kind::only_old;
    found.reason = was_timed(latest.status) ? std::nullopt : std::optional(status_text(latest));
  } else if (was_timed(was->status) && is->status != was->status && is->status != case_status::ok) {
    found.verdict = verdict_kind::broken;
    found.reason = why_broken(*was, *is);
  } else if (!was_timed(is->status)) {
    found.reason = "timed in neither run; now " + status_text(*is);
  } else if (!was_timed(was->status)) {
    found.verdict = verdict_kind::only_new;
    found.reason = "was " + status_text(*was);
  } else if (found.old_ns.has_value() != found.new_ns.has_value()) {
    found.verdict = found.old_ns ? verdict_kind::only_old : verdict_kind::only_new;
    found.reason = fmt::format("one run has no {} time", name_of(phase));
  } else if (found.old_ns.value_or(0) <= 0 || found.new_ns.value_or(0) <= 0) {
    found.reason = fmt::format("no {} time", name_of(phase));
  } else {
    found.ratio = *found.new_ns / *found.old_ns;
    const bool was_contended = has_flag(*was, results::flag::contended);
    if (was_contended != has_flag(*is, results::flag::contended)) {
      found.reason = fmt::format("other processes took its cores in the {} run",
                                 was_contended ? "old" : "new");
    }
  }
  return found;
}

bool unsupported_in_both(const pairing& pair) {
  const auto unsupported = [](const device_result& each) {
    return each.result == nullptr || each.result->status == case_status::unsupported;
  };
  return unsupported(pair.before) && unsupported(pair.after);
}

/// The cases of one device that have a ratio.
struct device_cases {
  std::vector<pairing> pairs;
  std::vector<core_moves> moves;
  std::vector<std::size_t> indices;  ///< of their comparisons
};

void warn_of_noise(comparison_set& found, const std::optional<core_move>& move,
                   std::size_t without_reference) {
  if (move) {
    found.warnings.push_back(fmt::format(
        "the cores were moved (the latency between them ranged from {:.0f} to {:.0f} ns), so only "
        "large changes can show in short launches on several; run both again, or use `ab`",
        move->near_ns, move->far_ns));
  }
  if (without_reference > 0) {
    found.warnings.push_back(fmt::format(
        "the machine's drift is unknown for {}: a run has no times of the reference kernel, as in "
        "files from 1.0",
        text::counted(without_reference, "case")));
  }
}

}  // namespace

comparison_set compare_runs(const results::document& old_run, const results::document& new_run,
                            results::phase_kind phase, double threshold) {
  std::vector<pairing> pairs = pair_results(old_run, new_run);
  std::erase_if(pairs, unsupported_in_both);
  comparison_set found{
      .phase = phase, .threshold = threshold, .warnings = differences(old_run, new_run, pairs)};

  std::map<std::pair<std::string_view, std::string_view>, device_cases> by_device;
  std::size_t tests = 0;
  std::size_t failing = 0;
  std::size_t without_reference = 0;
  std::deque<like_rounds> cut_results;
  std::optional<core_move> any_move;
  for (pairing& pair : pairs) {
    comparison& latest = found.comparisons.emplace_back(describe(pair, phase));
    if (latest.ratio) {
      if (auto like = find_like_rounds(pair, phase)) {
        const like_rounds& kept = cut_results.emplace_back(*std::move(like));
        pair.before.result = &kept.before;
        pair.after.result = &kept.after;
        latest = describe(pair, phase);
      }
      device_cases& cases = by_device[{pair.after.device->machine, pair.after.device->id}];
      cases.pairs.push_back(pair);
      const core_moves& moved = cases.moves.emplace_back(find_core_moves(pair, old_run, new_run));
      any_move = moved.apart ? moved.apart : moved.together ? moved.together : any_move;
      cases.indices.push_back(found.comparisons.size() - 1);
      without_reference += has_reference(pair, phase) ? 0 : 1;
      ++tests;
    } else if (pair.after.result != nullptr && is_failure(pair.after.result->status) &&
               latest.verdict != verdict_kind::broken) {
      ++failing;
    }
  }
  if (failing > 0) {
    found.warnings.push_back(
        fmt::format("the new run fails in {} that the old run did not pass either",
                    text::counted(failing, "case")));
  }
  for (const auto& [device, cases] : by_device) {
    const std::vector<evidence> changes = weigh_changes(cases.pairs, phase, cases.moves);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      comparison& each = found.comparisons[cases.indices[i]];
      if (changes[i].measured.dof > 0) {
        judge(each, changes[i], {.interval = 0.025, .false_alarm = false_alarm_rate(tests)},
              threshold);
      } else {
        each.reason = "one round in each run says nothing about noise";
      }
    }
  }
  warn_of_noise(found, any_move, without_reference);
  return found;
}

}  // namespace gpubench::compare
