// One run of a sweep, from its partial file to its exit code.
#pragma once

#include "base/error.hpp"
#include "cli/exit.hpp"
#include "cli/output_file.hpp"
#include "sweep/cases.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::cli {

class sweep_run {
 public:
  /// `output` has its placeholders expanded. Throws bad_input.
  sweep_run(const parsed_arguments& parsed, const std::optional<std::filesystem::path>& output);

  exit_code run(const sweep::case_list& list, const sweep::plugin_index& plugins,
                const std::optional<std::string>& commit);

  /// Interrupted before there were any cases: a reader of the stream still gets a document.
  void abandon();

 private:
  /// The exit code, if the sweep stopped before its end.
  std::optional<exit_code> measure(const sweep::case_list& list,
                                   results::round_accumulator& rounds);

  void save_unfinished(const results::document& content);

  bool save(const results::document& content, bool empty_shard);

  [[nodiscard]] bool succeeded(const sweep::case_list& list,
                               const results::document& content) const;

  output_file output_;
  sweep::journal* journal_ = output_.journal();
  std::optional<std::string> label_;
  bool resume_;
  bool quiet_;
};

}  // namespace gpubench::cli
