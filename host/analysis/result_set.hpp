// The results of one or more files in reading order, with what every report derives from them.
#pragma once

#include <functional>

#include "analysis/roofline.hpp"
#include "base/insertion_ordered_map.hpp"
#include "base/text/names.hpp"

namespace gpubench::analysis {

struct input {
  std::string name;
  const results::document* content;
};

/// Results that may be set against each other: one sweep on one machine. Its shards, and files
/// with other cases from that machine, belong to it; a repeat of a case starts another source.
struct source {
  std::string label;  ///< empty when it is the only one
  results::machine_record machine;
  const input* first_file;
};

/// Points into its inputs, which must outlive it, and into itself, so it is moved and not copied.
struct result_set {
  std::span<const input> inputs;
  std::vector<results::machine_record> machines;  ///< of all the inputs, with repeats
  std::vector<results::device_record> devices;
  std::vector<source> sources;
  /// By problem, size, source, device and variant.
  std::vector<entry> entries;
  std::vector<ceilings> roofs;

  /// Too many sources to set side by side: the page's charts have four kinds of line.
  [[nodiscard]] bool is_crowded() const { return sources.size() > 4; }
};

/// Needs at least one input.
result_set make_result_set(std::span<const input> inputs);

/// Pointers to the `wanted` entries, grouped by `key` in the order of first appearance.
auto group_by(auto& entries, auto wanted, auto key) {
  insertion_ordered_map<decltype(key(entries[0])), std::vector<decltype(&entries[0])>> groups;
  for (auto& each : entries) {
    if (std::invoke(wanted, each)) {
      groups[key(each)].push_back(&each);
    }
  }
  return groups.values();
}

}  // namespace gpubench::analysis
