#include "cli/sweep_run.hpp"

#include <fmt/format.h>

#include <iostream>

#include "base/system/core_latency.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/terminal.hpp"
#include "formats/summary.hpp"
#include "sweep/destination.hpp"
#include "sweep/rounds.hpp"

namespace gpubench::cli {
namespace {

namespace fs = std::filesystem;
using results::case_result;

bool measured_anything(const results::document& content) {
  return std::ranges::any_of(content.results,
                             [](const case_result& each) { return each.time.has_value(); });
}

}  // namespace

sweep_run::sweep_run(const parsed_arguments& parsed, const std::optional<fs::path>& output)
    : output_(parsed, formats::file_kind::results, output),
      label_(parsed.value("label")),
      resume_(parsed.has("resume")),
      quiet_(parsed.has("quiet")) {
  if (resume_ && journal_ == nullptr) {
    throw bad_input("--resume needs the --output file of the run that it continues");
  }
}

exit_code sweep_run::run(const sweep::case_list& list, const sweep::plugin_index& plugins,
                         const std::optional<std::string>& commit) {
  output_.protect(plugins, list);
  results::partial_header header = sweep::describe_run(list, plugins);
  if (label_ && !label_->empty()) {
    header.head.run.label = *label_;
  }
  if (commit) {
    header.head.run.commit = *commit;
  }
  const auto record_core_latency = [&] {
    if (const nanoseconds trip = system::core_latency(); trip.count() > 0) {
      header.head.machines.at(0).core_latency_ns.push_back(trip.count());
    }
  };
  record_core_latency();
  results::round_accumulator rounds;
  if (journal_ && resume_) {
    rounds = journal_->resume(header);
  } else if (journal_) {
    journal_->start(header);
  }
  const std::optional<exit_code> stopped = measure(list, rounds);
  record_core_latency();
  header.head.run.complete = !stopped;
  const results::document content = std::move(rounds).finish(std::move(header.head));
  if (stopped) {
    save_unfinished(content);
    return *stopped;
  }
  const bool saved = save(content, list.cases.empty() && list.shard);
  return succeeded(list, content) && saved ? exit_code::success : exit_code::failed;
}

void sweep_run::abandon() {
  if (!journal_) {
    sweep::deliver(sweep::describe_run({.resolved = {"{}"}}, {}).head, output_.path());
  }
}

std::optional<exit_code> sweep_run::measure(const sweep::case_list& list,
                                            results::round_accumulator& rounds) {
  const auto keep = [&](const results::round_entry& entry) {
    if (journal_) {
      journal_->append(entry);
    }
  };
  try {
    sweep::run_rounds(list, rounds, keep, !quiet_);
    return std::nullopt;
  } catch (const system::interrupted& signal) {
    text::notice("interrupted");
    return exit_code_for(signal);
  } catch (const std::exception& error) {
    text::notice(error.what());
    return exit_code::failed;
  }
}

void sweep_run::save_unfinished(const results::document& content) {
  if (journal_ && journal_->is_intact()) {
    text::notice(fmt::format(
        "the results so far are in {}; `report` reads that, and --output {} --resume continues",
        journal_->path().string(), output_.path()->string()));
  } else {
    sweep::deliver(content, journal_ ? std::nullopt : output_.path());
  }
}

bool sweep_run::save(const results::document& content, bool empty_shard) {
  std::optional<fs::path> target = output_.path();
  if (journal_ && fs::exists(*target) && !measured_anything(content) && !empty_shard) {
    target = output_.beside(".failed");
    text::notice(
        fmt::format("nothing was measured, so {} stays as it was", output_.path()->string()));
  }
  // The results are out before anything else is done with them.
  const bool saved = sweep::deliver(content, target);
  if (saved && journal_) {
    journal_->remove();
  }
  if (!quiet_) {
    formats::write_summary(std::cerr, content);
  }
  if (saved && journal_ && (!quiet_ || target != output_.path() || isatty(STDOUT_FILENO) != 0)) {
    text::notice(fmt::format("the results are in {}", target->string()));
  }
  return saved;
}

bool sweep_run::succeeded(const sweep::case_list& list, const results::document& content) const {
  bool any_failed = false;
  for (const case_result& each : content.results) {
    any_failed |= is_failure(each.status);
    if (quiet_ && is_failure(each.status)) {
      text::notice(fmt::format("{} failed: {}", each.id, each.reason.value_or("")));
    }
  }
  // A shard may well hold only unsupported cases of something that others measure.
  const auto was_measured = [&](const sweep::expectation& expected) {
    return std::ranges::any_of(content.results, [&](const case_result& each) {
      return (each.time || list.shard) && expected.is_met_by(each.workload, each.device);
    });
  };
  return report_unmet(list, was_measured) && !any_failed &&
         (measured_anything(content) || list.cases.empty());
}

}  // namespace gpubench::cli
