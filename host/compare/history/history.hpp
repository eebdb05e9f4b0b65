// What `report --history` finds. A run is named by its index in `history::runs`.
#pragma once

#include "results/merge.hpp"

namespace gpubench::history {

struct run_entry {
  std::string file;
  std::string started;
  std::optional<std::string> label;
  std::optional<std::string> commit;
};
GB_JSON_FIELDS(run_entry, file, started, label, commit)

/// A case's result in one run. A run that lacks the case gives no point.
struct point {
  std::size_t run = 0;
  results::case_status status = results::case_status::ok;
  std::optional<double> median_ns;
  bool outlier = false;
};
GB_JSON_FIELDS(point, run, status, median_ns, outlier)

/// What the time is taken to be from one run to another.
struct segment {
  std::array<std::size_t, 2> runs{};
  std::array<double, 2> ns{};
};
GB_JSON_FIELDS(segment, runs, ns)

BOOST_DEFINE_ENUM_CLASS(
    change_kind, step, creep,
    unconfirmed,  // the last run is off its level, with too few after it to tell
    redefined,    // another revision or input file: the times do not compare
    broken,       // it has failed ever since
    missing)      // it has had no time ever since, without failing

struct change {
  change_kind kind = change_kind::step;
  std::size_t run = 0;  ///< the first that shows it
  /// For a step, a 95% interval for `run`; for a creep, its first and last run.
  std::array<std::size_t, 2> runs{};
  std::optional<double> old_ns;
  std::optional<double> new_ns;
  std::optional<double> ratio;  ///< new time over old
  std::optional<std::array<double, 2>> ci95;
  std::string note;  ///< its cause, or what else changed in those runs
};
GB_JSON_FIELDS(change, kind, run, runs, old_ns, new_ns, ratio, ci95, note)

/// One case on one device.
struct series {
  std::string id;
  std::string machine;
  std::string device;  ///< the model, in the last run that has the case
  std::vector<change> changes;
  /// Since the case was last redefined. None with too few runs to test.
  std::optional<double> noise;
  std::optional<double> detectable_ratio;
  std::vector<segment> segments;
  std::vector<point> points;
};
GB_JSON_FIELDS(series, id, machine, device, changes, noise, detectable_ratio, segments, points)

struct history {
  std::string schema = "gpubench.history/1";
  results::phase_kind phase = results::phase_kind::kernel;
  std::vector<std::string> warnings;
  std::vector<run_entry> runs;  ///< in the order in which they started
  std::vector<series> cases;
};
GB_JSON_FIELDS(history, schema, phase, warnings, runs, cases)

history read_history(const std::vector<results::named_document>& files, results::phase_kind phase);

}  // namespace gpubench::history
