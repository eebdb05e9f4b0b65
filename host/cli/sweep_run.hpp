// One run of a sweep, from its partial file to its exit code.
#pragma once

#include "base/error.hpp"
#include "cli/exit.hpp"
#include "sweep/cases.hpp"
#include "sweep/journal.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::cli {

class sweep_run {
 public:
  sweep_run(std::optional<std::filesystem::path> output, bool resume, bool quiet);

  exit_code run(const sweep::case_list& list, const sweep::plugin_index& plugins);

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

  std::optional<std::filesystem::path> output_;
  bool resume_;
  bool quiet_;
  std::optional<sweep::journal> journal_;
};

}  // namespace gpubench::cli
