#include "compare/ab/interleave.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/system/interrupt.hpp"
#include "compare/ab/sequential.hpp"
#include "compare/alignment.hpp"
#include "results/accumulator.hpp"
#include "results/flags.hpp"
#include "stats/samples.hpp"
#include "sweep/device_runner.hpp"
#include "sweep/progress.hpp"

namespace gpubench::ab {
namespace {

using namespace std::chrono_literals;
using compare::verdict_kind;
using protocol::case_action;
using clock = std::chrono::steady_clock;

/// The sequential test of one case, so far.
struct case_test {
  case_pair cases;
  compare::comparison found;
  std::vector<double> log_ratios;  ///< one for each pair of workers
  std::vector<double> old_times_ns;
  seconds spent{0};
  bool decided = false;
};

/// One side's case gave no result.
struct side_failed {
  std::size_t side;
  results::case_result result;
};

case_test new_test(const case_pair& cases) {
  case_test test{.cases = cases, .decided = cases[0] == nullptr || cases[1] == nullptr};
  const sweep::sweep_case& shown = *cases[cases[1] != nullptr ? 1 : 0];
  test.found.had_time = cases[0] != nullptr;
  test.found.case_ = shown.key.name();
  test.found.device = shown.device->info.name;
  if (test.decided) {
    test.found.verdict = cases[0] != nullptr ? verdict_kind::only_old : verdict_kind::only_new;
  }
  return test;
}

class interleaver {
 public:
  interleaver(const side& a, const side& b, const interleaving& how)
      : how_(how),
        runners_{sweep::device_runner(a.list, known_), sweep::device_runner(b.list, known_)} {}

  outcome run(const std::vector<case_pair>& pairs) && {
    std::vector<case_test> tests(pairs.size());
    std::ranges::transform(pairs, tests.begin(), new_test);
    cases_ = std::ranges::count(tests, false, &case_test::decided);
    std::vector<std::uint64_t> left;
    for (const case_test& each : tests) {
      left.push_back(each.decided ? 0 : 1);
      note_differences(each);
    }
    try {
      sweep::progress line(left, how_.show_progress);
      test_all(tests, line);
    } catch (const system::interrupted& signal) {
      outcome_.interruption = signal;
      warnings_.insert("the run was interrupted; the cases that were still open are inconclusive");
    }
    return conclude(tests);
  }

 private:
  void test_all(std::vector<case_test>& tests, sweep::progress& line) {
    while (!std::ranges::all_of(tests, &case_test::decided)) {
      for (sweep::device_runner& runner : runners_) {
        runner.retire();
      }
      for (std::size_t i = 0; i < tests.size(); ++i) {
        if (!tests[i].decided) {
          line.start(
              fmt::format("pair {}: {}", tests[i].log_ratios.size() + 1, tests[i].found.case_));
          advance(tests[i]);
          if (tests[i].decided) {
            line.finish(i, true, tests[i].spent);
          }
        }
      }
    }
  }

  void warn_of_crash(const case_test& subject, std::size_t side) {
    warnings_.insert(fmt::format(
        "side {} of {} crashed in a worker that other cases had used, and was run again",
        "ab"[side], subject.found.case_));
  }

  protocol::case_reply ask(const case_test& subject, std::size_t side, protocol::case_call call) {
    const sweep::sweep_case& own = *subject.cases[side];
    if (call.action == case_action::begin) {
      call.request = own.request();
    }
    protocol::case_reply reply = runners_[side].run(own, call);
    runners_[side].pause();
    if (!was_timed(reply.round.result.status)) {
      throw side_failed{side, reply.round.result};
    }
    if (reply.round.result.shared_worker) {
      warn_of_crash(subject, side);
    }
    if (reply.round.slowest_probe > results::slow_probe_ratio * reply.round.device.best_probe) {
      warnings_.insert(fmt::format("the clock of {} was unsteady", own.device->id));
    }
    return reply;
  }

  /// One pair of workers. Sampling takes about as long as setting them up did, within limits.
  void sample_pair(case_test& subject) {
    const auto start = clock::now();
    const std::size_t first = subject.log_ratios.size() % 2;  // neither side always goes first
    std::array<std::uint64_t, 2> batch{};
    for (const std::size_t side : {first, 1 - first}) {
      batch[side] = ask(subject, side, {case_action::begin}).batch;
    }
    // Where the two are close, equal batches leave them equal shares of the clock's own cost.
    // Beyond fourfold that share decides nothing, and the slower side's turns would grow long.
    if (const auto [shorter, longer] = std::ranges::minmax(batch); longer <= 4 * shorter) {
      batch.fill(longer);
    }
    // At least several blocks for their median, and no more than leaves time for fresh pairs.
    const auto until =
        clock::now() + std::clamp<clock::duration>(clock::now() - start, 40ms, 200ms);
    std::vector<double> blocks;
    do {
      double log_ratio = 0;
      for (const std::size_t side : {first, 1 - first, 1 - first, first}) {
        const double time_ns =
            ask(subject, side,
                {.action = case_action::take_turn, .phase = how_.phase, .batch = batch[side]})
                .time.count();
        if (side == 0) {
          subject.old_times_ns.push_back(time_ns);
        }
        log_ratio += (side == 1 ? 0.5 : -0.5) * std::log(std::max(time_ns, 1e-3));
      }
      blocks.push_back(log_ratio);
    } while (clock::now() < until);
    note_checks(subject, {ask(subject, 0, {case_action::end}).round.result,
                          ask(subject, 1, {case_action::end}).round.result});
    subject.log_ratios.push_back(stats::median(blocks));
  }

  /// What the two sides' checks showed that a reader of their ratio must know.
  void note_checks(case_test& subject, const std::array<results::case_result, 2>& results) {
    for (const std::size_t side : {0, 1}) {
      const results::case_result& own = results[side];
      const auto warn = [&](std::string_view what) {
        warnings_.insert(fmt::format("side {} of {}: {}", "ab"[side], subject.found.case_, what));
      };
      subject.found.unverified |= own.is_unverified();
      if (own.reason) {
        warn(*own.reason);
      }
      if (has_looser_tolerance(own, results[1 - side])) {
        warn(fmt::format("looser_tolerance: its check allows errors {:.0f} times as large",
                         *own.tolerance() / *results[1 - side].tolerance()));
      }
      if (has_flag(own, results::flag::fresh_state)) {
        warn("fresh_state: later passes do not cost what a first one does, so each had fresh data");
      }
    }
  }

  void advance(case_test& subject) {
    const auto start = clock::now();
    try {
      sample_pair(subject);
    } catch (const side_failed& failed) {
      if (!sweep::ended_its_worker(failed.result) ||
          !runners_[failed.side].shared_worker(*subject.cases[failed.side])) {
        return record_failure(subject, failed);
      }
      // The next begin starts a fresh worker, where only this case can be to blame.
      warn_of_crash(subject, failed.side);
      return advance(subject);
    }
    const seconds cost = clock::now() - start;
    subject.spent += cost;
    const std::size_t pairs = subject.log_ratios.size();
    const bool out_of_time = pairs >= fewest_pairs && subject.spent + cost > how_.budget;
    if (out_of_time || is_look(pairs)) {
      judge(subject.found, subject.log_ratios, cases_, how_.threshold);
      subject.found.old_ns = stats::median(subject.old_times_ns);
      subject.found.new_ns = *subject.found.old_ns * *subject.found.ratio;
      subject.decided = out_of_time || (subject.found.verdict != verdict_kind::inconclusive &&
                                        !doubt_about(subject.found, how_.rule_out));
    }
  }

  void record_failure(case_test& subject, const side_failed& failed) {
    outcome_.any_failed |= is_failure(failed.result.status);
    subject.found = new_test(subject.cases).found;
    subject.found.reason = fmt::format("side {}: {}", "ab"[failed.side], *failed.result.reason);
    subject.decided = true;
    const auto runs_alone = [&](std::size_t side) {
      try {
        ask(subject, side, {case_action::begin});
        ask(subject, side, {case_action::end});
        return true;
      } catch (const side_failed& too) {
        outcome_.any_failed |= is_failure(too.result.status);
        return false;
      }
    };
    if (!runs_alone(1 - failed.side)) {
      *subject.found.reason += "; the other side gives no result either";
      subject.found.had_time = false;
    } else if (!is_failure(failed.result.status) && runs_alone(failed.side)) {
      subject.found.reason =
          "each side fits alone, but not both at once; use two sweeps and `compare`";
    } else {
      subject.found.verdict = failed.side == 1 ? verdict_kind::broken : verdict_kind::only_new;
      subject.found.had_time = failed.side == 1;
    }
  }

  void note_differences(const case_test& subject) {
    const auto [a, b] = subject.cases;
    if (subject.decided) {
      return;
    }
    std::ranges::move(compare::one_sided_settings(a->key, b->key),
                      std::inserter(warnings_, warnings_.end()));
    if (a->workload->name == b->workload->name && a->workload->revision != b->workload->revision) {
      warnings_.insert(fmt::format("workload {} is at revision {} on side a, and {} on side b",
                                   a->workload->name, a->workload->revision,
                                   b->workload->revision));
    }
  }

  outcome conclude(const std::vector<case_test>& tests) {
    compare::comparison_set& compared = outcome_.compared;
    compared = {.phase = how_.phase,
                .threshold = how_.threshold,
                .warnings = {warnings_.begin(), warnings_.end()}};
    for (const case_test& each : tests) {
      compared.comparisons.push_back(each.found);
    }
    return std::move(outcome_);
  }

  const interleaving& how_;
  sweep::calibrations known_;
  std::array<sweep::device_runner, 2> runners_;
  std::size_t cases_ = 0;
  std::set<std::string> warnings_;
  outcome outcome_;
};

}  // namespace

outcome interleave(const side& a, const side& b, const std::vector<case_pair>& pairs,
                   const interleaving& how) {
  return interleaver(a, b, how).run(pairs);
}

}  // namespace gpubench::ab
