// The data of a history's page.
#include "base/json/reflect.hpp"
#include "formats/cells.hpp"
#include "formats/exports.hpp"
#include "formats/history.hpp"
#include "formats/html/page.hpp"
#include "history.js.h"

namespace gpubench::formats {
namespace {

using json::to_value;

/// Runs count from 1, as in the tables. Points are [run, time], which spares each of them the keys.
json::object chart_of(const history::history& found, const history::series& each,
                      const std::string& name) {
  json::array times;
  json::array outliers;
  json::array failures;
  for (const history::point& at : each.points) {
    if (at.median_ns > 0) {
      (at.outlier ? outliers : times).push_back(json::array{at.run + 1, *at.median_ns});
    } else if (is_failure(at.status)) {
      failures.push_back(json::array{at.run + 1, name_of(at.status)});
    }
  }
  json::array levels;
  for (const auto& [runs, ns] : each.segments) {
    levels.push_back(json::array{json::array{runs[0] + 1, ns[0]}, json::array{runs[1] + 1, ns[1]}});
  }
  json::array marks;
  json::array notes;
  for (const history::change& change : each.changes) {
    notes.push_back(to_value(change_sentence(found, change)));
    if (change.kind != history::change_kind::creep) {
      // A change comes about between two runs.
      const auto before = [](std::size_t run) { return static_cast<double>(run) + 0.5; };
      marks.push_back(json::object{
          {"at", before(change.run)},
          {"from", before(change.runs[0])},
          {"to", before(change.runs[1])},
          {"text", change.kind == history::change_kind::step ? change_text(change.ratio)
                                                             : name_of(change.kind)},
          {"worse", change.kind == history::change_kind::broken || change.ratio > 1}});
    }
  }
  return {{"title", name},
          {"times", std::move(times)},
          {"outliers", std::move(outliers)},
          {"failures", std::move(failures)},
          {"levels", std::move(levels)},
          {"marks", std::move(marks)},
          {"notes", std::move(notes)}};
}

}  // namespace

std::string to_html(const history::history& found) {
  const std::vector<std::string> names = series_names(found);
  json::array charts;
  for (const bool changed : {true, false}) {
    for (std::size_t i = 0; i < found.cases.size(); ++i) {
      if (found.cases[i].changes.empty() != changed) {
        charts.push_back(chart_of(found, found.cases[i], names[i]));
      }
    }
  }
  json::array runs;
  for (std::size_t run = 0; run < found.runs.size(); ++run) {
    runs.push_back(to_value(run_name(found, run)));
  }
  const section_list parts = displayed(history_sections(found));
  section_list open;
  section_list folded;
  std::partition_copy(parts.begin() + 1, parts.end(), std::back_inserter(folded),
                      std::back_inserter(open), [](const section& each) { return each.folded; });
  return pack_page({{"outcome", to_value(parts.front())},
                    {"changes", to_value(open)},
                    {"details", to_value(folded)},
                    {"runs", std::move(runs)},
                    {"charts", std::move(charts)}},
                   {history_js.text});
}

}  // namespace gpubench::formats
