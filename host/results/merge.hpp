// Joining the files of shards or nodes into one.
#pragma once

#include "results/model.hpp"

namespace gpubench::results {

struct named_document {
  std::string name;
  document content;
};

struct merged {
  document content;                ///< complete exactly when there are no gaps
  std::vector<std::string> gaps;   ///< missing shards and incomplete files
  std::vector<std::string> notes;  ///< what differs among the files, without being a clash
};

/// Needs at least one part. Throws bad_input that names the clashes: a result or a shard given
/// twice, shards of different sweeps, or one device id that stands for two models.
merged merge(std::vector<named_document> parts);

/// Whether `merge` wrote `file`. Version 1.0 left no mark, so its merges are known by having
/// several machines, or by having been made from one of `parts`.
bool is_merge(const document& file, const std::vector<named_document>& parts);

}  // namespace gpubench::results
