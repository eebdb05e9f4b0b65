// What `compare` and `ab` share: their options, their output and their exit code.
#pragma once

#include <filesystem>
#include <set>

#include "cli/arguments.hpp"
#include "compare/comparison.hpp"

namespace gpubench::cli {

BOOST_DEFINE_ENUM_CLASS(comparison_format, table, markdown, json)

struct compare_options {
  double threshold = 0.02;
  results::phase_kind phase = results::phase_kind::kernel;
  /// The verdicts that count as a regression.
  std::set<compare::verdict_kind> failing{compare::verdict_kind::slower,
                                          compare::verdict_kind::broken};
  comparison_format format = comparison_format::table;
};

/// --threshold, --phase, --fail-on and --format.
void add_compare_options(po::options_description& options);

/// Throws bad_input.
compare_options read_compare_options(const parsed_arguments& parsed);

/// Writes the comparisons to `output`, or to standard output, and says why on standard error when
/// nothing was compared.
exit_code conclude(const compare::comparison_set& found, const compare_options& options,
                   const std::optional<std::filesystem::path>& output);

}  // namespace gpubench::cli
