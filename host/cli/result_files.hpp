// The files that `report`, `compare` and `merge` read.
#pragma once

#include "base/files/input.hpp"
#include "base/system/parallel.hpp"
#include "cli/arguments.hpp"
#include "results/file.hpp"
#include "results/merge.hpp"

namespace gpubench::cli {

/// Throws bad_input, also when there are none.
inline std::vector<results::named_document> load_operands(const parsed_arguments& parsed) {
  if (parsed.operands.empty()) {
    throw bad_input("name at least one results file; see --help");
  }
  std::vector<results::named_document> loaded(parsed.operands.size());
  system::for_each_range(loaded.size(), 1, [&](std::uint64_t i, std::uint64_t /*end*/) {
    loaded[i] = {files::input_name(parsed.operands[i]), results::load(parsed.operands[i])};
  });
  return loaded;
}

}  // namespace gpubench::cli
