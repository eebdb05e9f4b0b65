#include "formats/history.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "formats/cells.hpp"
#include "stats/change_points.hpp"

namespace gpubench::formats {
namespace {

using history::change;
using history::change_kind;
using history::point;
using history::series;

constexpr std::size_t commit_digits = 10;  // enough to find it in any repository

std::string interval_text(const change& each) {
  return each.ci95 ? change_text(each.ci95->front()) + " to " + change_text(each.ci95->back()) : "";
}

/// Empty for a single run.
std::string runs_text(const change& each) {
  return each.runs[0] == each.runs[1]
             ? ""
             : fmt::format("#{} to #{}", each.runs[0] + 1, each.runs[1] + 1);
}

std::string count_text(std::size_t count) { return count > 0 ? std::to_string(count) : ""; }

section outcome(const history::history& found) {
  std::vector<change_kind> kinds;
  std::size_t untested = 0;
  for (const series& each : found.cases) {
    std::ranges::transform(each.changes, std::back_inserter(kinds), &change::kind);
    untested +=
        !each.noise && std::ranges::any_of(each.points,
                                           [](const point& at) { return at.median_ns.has_value(); })
            ? 1
            : 0;
  }
  std::vector<std::string> tallies;
  for (const change_kind kind : enumerators<change_kind>()) {
    if (const std::size_t count = std::ranges::count(kinds, kind); count > 0) {
      const bool is_noun = kind == change_kind::step || kind == change_kind::creep;
      tallies.push_back(is_noun ? text::counted(count, name_of(kind))
                                : fmt::format("{} {}", count, name_of(kind)));
    }
  }
  const std::string counts = text::joined(tallies);
  const bool any_tested =
      std::ranges::any_of(found.cases, [](const series& each) { return each.noise.has_value(); });
  section part{"History: " + (!counts.empty() ? counts
                              : any_tested    ? "no change found"
                                              : "too few runs to tell")};
  part.notes.push_back(fmt::format("The {} time of {} over {}, from {} to {}.",
                                   name_of(found.phase), text::counted(found.cases.size(), "case"),
                                   text::counted(found.runs.size(), "run"),
                                   found.runs.front().started, found.runs.back().started));
  if (untested > 0) {
    part.notes.push_back(fmt::format(
        "Not tested: {} with fewer than {} runs of the present work; `compare` tests two runs.",
        text::counted(untested, "case"), stats::shortest_series));
  }
  part.notes.append_range(found.warnings);
  return part;
}

section change_section(const history::history& found, const std::vector<std::string>& names) {
  section part{"Changes",
               {{{"change"},
                 {"case"},
                 {"from run"},
                 {"within"},
                 numeric("old"),
                 numeric("new"),
                 numeric("time"),
                 numeric("95% interval"),
                 {"note"}}}};
  // What happened in one run, to however many cases, is read together, and the latest first.
  std::multimap<std::size_t, row, std::greater<>> rows;
  bool unconfirmed = false;
  for (std::size_t i = 0; i < found.cases.size(); ++i) {
    for (const change& each : found.cases[i].changes) {
      rows.emplace(each.run,
                   row{name_of(each.kind), names[i], run_name(found, each.run), runs_text(each),
                       duration_text(each.old_ns), duration_text(each.new_ns),
                       change_text(each.ratio), interval_text(each), each.note});
      unconfirmed |= each.kind == change_kind::unconfirmed;
    }
  }
  for (auto& [run, cells] : rows) {
    part.table.rows.push_back(std::move(cells));
  }
  if (unconfirmed) {
    part.notes.push_back(fmt::format("unconfirmed: an outlier, or a step if it lasts for {} runs.",
                                     stats::shortest_level));
  }
  return part;
}

section case_section(const history::history& found, const std::vector<std::string>& names) {
  section part{.title = "Cases",
               .table = {{{"case"},
                          numeric("runs"),
                          numeric("failed"),
                          numeric("outliers"),
                          numeric("first"),
                          numeric("last"),
                          numeric("noise"),
                          numeric("detectable")}},
               .folded = true};
  for (std::size_t i = 0; i < found.cases.size(); ++i) {
    const series& each = found.cases[i];
    std::vector<double> times;
    for (const point& at : each.points) {
      if (at.median_ns) {
        times.push_back(*at.median_ns);
      }
    }
    part.table.rows.push_back(
        {names[i], std::to_string(times.size()),
         count_text(std::ranges::count_if(each.points, results::is_failure, &point::status)),
         count_text(std::ranges::count_if(each.points, &point::outlier)),
         times.empty() ? "" : duration_text(times.front()),
         times.empty() ? "" : duration_text(times.back()),
         each.noise ? fmt::format("{:.1f}%", 100 * *each.noise) : "",
         change_text(each.detectable_ratio)});
  }
  part.notes.emplace_back(
      "runs: those with a time. detectable: the step in mid-series that would be found about nine "
      "times "
      "in ten.");
  return part;
}

section run_section(const history::history& found) {
  section part{.title = "Runs",
               .table = {{{"run"}, {"started"}, {"label"}, {"commit"}, {"file"}}},
               .folded = true};
  for (const history::run_entry& run : found.runs) {
    part.table.rows.push_back({fmt::format("#{}", part.table.rows.size() + 1), run.started,
                               run.label.value_or(""),
                               run.commit.value_or("").substr(0, commit_digits), run.file});
  }
  return part;
}

}  // namespace

std::string run_name(const history::history& found, std::size_t run) {
  const auto& [file, started, label, commit] = found.runs[run];
  return fmt::format("#{} {}", run + 1,
                     label    ? *label
                     : commit ? commit->substr(0, commit_digits)
                              : std::filesystem::path(file).filename().string());
}

std::vector<std::string> series_names(const history::history& found) {
  const bool one_machine = std::ranges::all_of(
      found.cases, [&](const series& each) { return each.machine == found.cases[0].machine; });
  std::vector<std::string> names;
  names.reserve(found.cases.size());
  for (const series& each : found.cases) {
    names.push_back(marked(each.id + (one_machine ? "" : " on " + each.machine),
                           each.points.back().status == results::case_status::unverified));
  }
  return names;
}

std::string change_sentence(const history::history& found, const change& each) {
  const auto bracketed = [](const std::string& text) {
    return text.empty() ? "" : '(' + text + ')';
  };
  const std::string what =
      text::joined({name_of(each.kind), change_text(each.ratio), bracketed(interval_text(each)),
                    "from", run_name(found, each.run), bracketed(runs_text(each))},
                   " ");
  return text::joined({what, each.note}, "; ");
}

section_list history_sections(const history::history& found) {
  const std::vector<std::string> names = series_names(found);
  return {outcome(found), change_section(found, names), case_section(found, names),
          run_section(found)};
}

}  // namespace gpubench::formats
