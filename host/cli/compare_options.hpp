// What `compare` and `ab` share: their options, their output and their exit code.
#pragma once

#include <filesystem>

#include "cli/arguments.hpp"
#include "compare/gate.hpp"
#include "formats/file_kind.hpp"

namespace gpubench::cli {

BOOST_DEFINE_ENUM_CLASS(comparison_format, table, markdown, json)

constexpr formats::file_kind kind_of(comparison_format format) {
  return format == comparison_format::table      ? formats::file_kind::comparison_table
         : format == comparison_format::markdown ? formats::file_kind::comparison_markdown
                                                 : formats::file_kind::comparison_json;
}

struct compare_options {
  double threshold = 0.02;
  results::phase_kind phase = results::phase_kind::kernel;
  compare::gate_rules gate;
  comparison_format format = comparison_format::table;
};

/// --threshold, --rule-out, --phase, --fail-on, --allow and --format.
void add_compare_options(po::options_description& options);

/// Throws bad_input.
compare_options read_compare_options(const parsed_arguments& parsed);

/// Writes the comparisons to `output`, or to standard output, and repeats their last line on
/// standard error where a failure would otherwise go unexplained. `sharpen` is as for apply_gate.
exit_code conclude(compare::comparison_set found, const compare_options& options,
                   std::string_view sharpen, const std::optional<std::filesystem::path>& output);

}  // namespace gpubench::cli
