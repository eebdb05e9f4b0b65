// The files that `report`, `compare` and `merge` read.
#pragma once

#include "base/files/input.hpp"
#include "cli/arguments.hpp"
#include "results/file.hpp"
#include "results/merge.hpp"

namespace gpubench::cli {

/// Throws bad_input, also when there are none.
inline std::vector<results::named_document> load_operands(const parsed_arguments& parsed) {
  if (parsed.operands.empty()) {
    throw bad_input("name at least one results file; see --help");
  }
  std::vector<results::named_document> loaded;
  loaded.reserve(parsed.operands.size());
  for (const std::string& path : parsed.operands) {
    loaded.push_back({files::input_name(path), results::load(path)});
  }
  return loaded;
}

}  // namespace gpubench::cli
