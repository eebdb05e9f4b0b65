// The results of one or more files in reading order, with what every report derives from them.
#pragma once

#include <set>
#include <span>

#include "analysis/roofline.hpp"
#include "results/model.hpp"

namespace gpubench::report {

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

struct entry {
  const results::case_result* result;
  const results::device_record* device;
  std::size_t source;
  std::optional<double> over_reference;  ///< speed-ups, by kernel time
  std::optional<double> over_best_cpu;
  std::optional<roofline_place> roofline;

  [[nodiscard]] bool timed() const { return results::was_timed(result->status); }
  [[nodiscard]] bool on_cpu() const { return device->kind == results::device_kind::cpu; }
};

/// Points into its inputs, which must outlive it.
struct result_set {
  std::span<const input> inputs;
  std::vector<source> sources;
  /// By workload, problem, size, source, device and variant.
  std::vector<entry> entries;
  std::vector<ceilings> roofs;
  std::set<std::string_view> backends_with_varied_options;

  /// Too many sources to set side by side.
  [[nodiscard]] bool is_crowded() const { return sources.size() > 4; }
  /// "cpu-threaded:0", and " threads=2" if its backend's options vary within a source.
  [[nodiscard]] std::string device_of(const entry& each) const;
  /// "node7 opencl:0", without the source when it is the only one.
  [[nodiscard]] std::string place_of(const entry& each) const;
};

result_set make_result_set(std::span<const input> inputs);

/// The result's flags, with `unverified`, `software` and `above_ceiling` where they apply.
std::vector<std::string> marks_of(const entry& each);

/// Whether the two differ at most in size, variant and where they ran.
bool same_problem(const entry& a, const entry& b);

/// Cuts `entries` wherever a neighbour is not `alike`.
std::vector<std::span<const entry>> stretches(std::span<const entry> entries,
                                              bool (*alike)(const entry&, const entry&));

}  // namespace gpubench::report
