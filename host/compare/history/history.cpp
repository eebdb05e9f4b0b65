#include "compare/history/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text/names.hpp"
#include "compare/history/timeline.hpp"
#include "stats/change_points.hpp"
#include "stats/spread.hpp"

namespace gpubench::history {
namespace {

/// The chance of any false step or creep in a report, which its cases share (Bonferroni). It is low
/// because a history is looked at again after every run.
constexpr double false_alarms = 0.01;

/// Empty if the two did the same work.
std::string redefinition(const results::case_result& was, const results::case_result& is) {
  if (was.revision != is.revision) {
    return fmt::format("revision {} became {}", was.revision, is.revision);
  }
  return was.input_hashes != is.input_hashes ? "an input file changed" : "";
}

class track_reader {
 public:
  track_reader(const timeline& line, const track& subject, results::phase_kind phase)
      : line_(line), track_(subject), phase_(phase) {}

  series read() && {
    std::vector<sighting> comparable;
    for (const sighting& each : track_.sightings) {
      found_.points.push_back(
          {.run = each.run, .status = each.result->status, .median_ns = time_of(each)});
      if (!time_of(each)) {
        continue;
      }
      if (const std::string cause =
              comparable.empty() ? "" : redefinition(*comparable.back().result, *each.result);
          !cause.empty()) {
        add_changes(comparable);
        found_.changes.push_back({.kind = change_kind::redefined,
                                  .run = each.run,
                                  .runs = {each.run, each.run},
                                  .old_ns = time_of(comparable.back()),
                                  .new_ns = time_of(each),
                                  .note = cause});
        comparable.clear();
      }
      comparable.push_back(each);
    }
    if (!comparable.empty()) {
      add_changes(comparable);
    }
    add_ending(comparable.empty() ? nullptr : &comparable.back());
    std::ranges::stable_sort(found_.changes, {}, &change::run);
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::optional<double> time_of(const sighting& each) const {
    const results::phase_time* time = each.result->phase(phase_);
    return time != nullptr ? std::optional(time->median_ns) : std::nullopt;
  }

  /// What changed besides the code on the way into any of these runs.
  [[nodiscard]] std::string other_changes(std::span<const sighting> timed,
                                          std::array<std::size_t, 2> runs) const {
    const auto circumstances = [&](const sighting& each) {
      const results::machine_record machine =
          each.machine != nullptr ? *each.machine : results::machine_record{};
      return std::map<std::string, std::string>{
          {"device", each.device->name},
          {"driver", each.device->driver},
          {"processor", fmt::format("{} {}", machine.processor, machine.cores)},
          {"system", machine.os},
          {"governor", machine.governor.value_or("")},
          {"gpubench version", line_.runs[each.run]->content.run.version}};
    };
    const auto first = std::ranges::lower_bound(timed, runs[0], {}, &sighting::run);
    const auto end = std::ranges::upper_bound(timed, runs[1], {}, &sighting::run);
    const auto before = circumstances(first == timed.begin() ? *first : *std::prev(first));
    std::vector<std::string> changed;
    for (const auto& [what, value] : circumstances(*std::prev(end))) {
      changed.push_back(before.at(what) != value ? what : "");
    }
    const std::string list = text::joined(changed);
    return list.empty() ? "" : "also changed: " + list;
  }

  /// Of runs that all did the same work.
  void add_changes(std::span<const sighting> timed) {
    found_.noise = found_.detectable_ratio = std::nullopt;
    if (timed.size() < stats::shortest_series) {
      return;
    }
    std::vector<stats::observation> values;
    for (const sighting& each : timed) {
      values.push_back({each.run, stats::logarithms(std::array{*time_of(each)}).front()});
    }
    const stats::segmentation parts =
        stats::find_change_points(values, false_alarms / static_cast<double>(line_.tracks.size()));
    const auto add = [&](change_kind kind, std::size_t run, std::array<std::size_t, 2> runs,
                         double from, const stats::difference& size) {
      found_.changes.push_back({.kind = kind,
                                .run = run,
                                .runs = runs,
                                .old_ns = std::exp(from),
                                .new_ns = std::exp(from + size.value),
                                .ratio = std::exp(size.value),
                                .ci95 = std::array{std::exp(size.ci95[0]), std::exp(size.ci95[1])},
                                .note = other_changes(timed, runs)});
    };
    for (const stats::step& each : parts.steps) {
      add(change_kind::step, each.place, each.places, each.from_value, each.size);
    }
    for (const stats::segment& each : parts.segments) {
      found_.segments.push_back(
          {{each.first, each.last}, {std::exp(each.first_value), std::exp(each.last_value)}});
      if (each.trend) {
        add(change_kind::creep, each.first, {each.first, each.last}, each.first_value, *each.trend);
      }
    }
    if (const std::size_t last = timed.back().run; parts.unconfirmed) {
      add(change_kind::unconfirmed, last, {last, last}, parts.segments.back().last_value,
          {*parts.unconfirmed});
      found_.changes.back().ci95.reset();
    }
    for (const std::size_t run : parts.outliers) {
      std::ranges::lower_bound(found_.points, run, {}, &point::run)->outlier = true;
    }
    found_.noise = parts.noise;
    found_.detectable_ratio = std::exp(parts.detectable);
  }

  /// Whether that run was a whole sweep on the case's machine, and so could have held the case.
  [[nodiscard]] bool could_hold(std::size_t run) const {
    const results::document& file = line_.runs[run]->content;
    const std::string& machine = track_.sightings.back().result->machine;
    const bool pooled = machine != track_.machine;
    const results::machine_record* last = track_.sightings.back().machine;
    return file.run.complete && !file.run.shard &&
           std::ranges::any_of(file.machines, [&](const results::machine_record& each) {
             return pooled ? each.processor == last->processor && each.cores == last->cores
                           : each.name == machine;
           });
  }

  /// Says so if the case fails now, or has lost its time. `last_timed` may be null.
  void add_ending(const sighting* last_timed) {
    const std::size_t from = last_timed != nullptr ? last_timed->run + 1 : 0;
    const auto add = [&](change_kind kind, std::size_t run, std::string note) {
      found_.changes.push_back(
          {.kind = kind,
           .run = run,
           .runs = {last_timed != nullptr ? from : run, run},
           .old_ns = last_timed != nullptr ? time_of(*last_timed) : std::nullopt,
           .note = std::move(note)});
    };
    const results::case_result& latest = *track_.sightings.back().result;
    const std::string status =
        text::joined({name_of(latest.status), latest.reason.value_or("")}, ": ");
    if (is_failure(latest.status)) {
      const auto passed =
          std::find_if(track_.sightings.rbegin(), track_.sightings.rend(),
                       [](const sighting& each) { return !is_failure(each.result->status); });
      add(change_kind::broken, passed.base()->run, status);
      return;
    }
    for (std::size_t run = from; last_timed != nullptr && run < line_.runs.size(); ++run) {
      if (could_hold(run)) {
        add(change_kind::missing, run, was_timed(latest.status) ? "" : status);
        return;
      }
    }
  }

  const timeline& line_;
  const track& track_;
  results::phase_kind phase_;
  series found_{
      .id = track_.id, .machine = track_.machine, .device = track_.sightings.back().device->name};
};

}  // namespace

history read_history(const std::vector<results::named_document>& files, results::phase_kind phase) {
  const timeline line = make_timeline(files);
  history found{.phase = phase, .warnings = line.warnings};
  for (const results::named_document* file : line.runs) {
    const results::run_record& run = file->content.run;
    found.runs.push_back(
        {.file = file->name, .started = run.started, .label = run.label, .commit = run.commit});
  }
  for (const track& each : line.tracks) {
    found.cases.push_back(track_reader(line, each, phase).read());
  }
  return found;
}

}  // namespace gpubench::history
