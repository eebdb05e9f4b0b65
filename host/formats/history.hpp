// A history as people read it.
#pragma once

#include "compare/history/history.hpp"
#include "formats/sections.hpp"

namespace gpubench::formats {

/// "#12 v1.4": its number, from 1, and its label, else the start of its commit, else its file.
std::string run_name(const history::history& found, std::size_t run);

/// For each case its id, with its machine where the history has several, and "(unverified)" where
/// that applies.
std::vector<std::string> series_names(const history::history& found);

/// "step +10.2% (+9.3% to +11.1%) from #12 v1.4"
std::string change_sentence(const history::history& found, const history::change& each);

/// The outcome, the changes, each case, and the runs.
section_list history_sections(const history::history& found);

}  // namespace gpubench::formats
