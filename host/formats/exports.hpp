// The formats that browsers and other programs read. docs/results.md describes them.
#pragma once

#include "analysis/result_set.hpp"
#include "compare/history/history.hpp"

namespace gpubench::formats {

/// One page that needs no network.
std::string to_html(const analysis::result_set& all);
std::string to_html(const history::history& found);

/// A row for each case, with text that no spreadsheet takes for a formula.
std::string to_csv(const analysis::result_set& all);
/// The same, with a row for each case in each run.
std::string to_csv(const history::history& found);

/// Google Benchmark's JSON, with an entry for each timed case.
std::string to_gbench(const analysis::result_set& all);

/// Slow cards, short nodes, the fastest results and the crossovers.
std::string to_json(const analysis::result_set& all);
/// All of it.
std::string to_json(const history::history& found);

}  // namespace gpubench::formats
