// The files that `report`, `compare` and `merge` read and write.
#pragma once

#include "base/files/output.hpp"
#include "cli/arguments.hpp"
#include "results/file.hpp"
#include "results/merge.hpp"

namespace gpubench::cli {

/// --output, known to be writable and to be none of the operands. Throws bad_input.
inline std::optional<std::filesystem::path> checked_output(const parsed_arguments& parsed) {
  const std::optional<std::string> path = parsed.value("output");
  if (!path) {
    return std::nullopt;
  }
  for (const std::string& operand : parsed.operands) {
    files::require_other_file(*path, operand);
  }
  files::require_writable(*path);
  return *path;
}

/// Throws bad_input, also when there are none.
inline std::vector<results::named_document> load_operands(const parsed_arguments& parsed) {
  if (parsed.operands.empty()) {
    throw bad_input("name at least one results file; see --help");
  }
  std::vector<results::named_document> loaded;
  loaded.reserve(parsed.operands.size());
  for (const std::string& path : parsed.operands) {
    loaded.push_back({path, results::load(path)});
  }
  return loaded;
}

}  // namespace gpubench::cli
