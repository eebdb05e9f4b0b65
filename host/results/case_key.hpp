// What a case is: a problem, an implementation of it, and a place to run that.
#pragma once

#include "results/model.hpp"

namespace gpubench::results {

/// What is computed. Times stand against each other only within one problem.
struct problem_key {
  std::string workload;
  std::uint64_t revision = 0;
  setting_map params;  ///< without tunables; a file goes by its name, unless that is ambiguous
  std::map<std::string, std::string> input_hashes;  ///< by file parameter
  std::uint64_t size = 0;  ///< last, so that a problem's sizes sort together

  auto operator<=>(const problem_key&) const = default;
};

/// How it is computed.
struct implementation_key {
  std::string variant;
  setting_map tunables;  ///< those that the user set

  auto operator<=>(const implementation_key&) const = default;
};

/// Where, and under which conditions.
struct place_key {
  std::string machine;
  std::string backend;
  std::string device;   ///< its id
  setting_map options;  ///< the backend's
  memory_mode memory = memory_mode::copy;
  cache_mode cache = cache_mode::warm;
  std::optional<std::uint64_t> warmup;  ///< fixed counts
  std::optional<std::uint64_t> samples;

  auto operator<=>(const place_key&) const = default;
};

struct case_key {
  problem_key problem;
  implementation_key implementation;
  place_key place;

  auto operator<=>(const case_key&) const = default;

  /// Parameters and tunables together, as a config gives them.
  [[nodiscard]] setting_map settings() const;
  /// A result's `id`, and its `case`, which leaves out the device's index.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string name() const;
  /// Less the revision and the inputs' content: `compare` and `ab` pair across those, and warn.
  [[nodiscard]] case_key across_builds() const;
  /// Less the machine and the device too: what is left is the same on every node.
  [[nodiscard]] case_key across_devices() const;
  /// Decides its shard. It is the same on every machine and in every release.
  [[nodiscard]] std::uint64_t shard_hash() const;
};

case_key key_of(const case_result& result);

/// "name=value,...", sorted and percent-escaped, as an id ends.
std::string settings_label(const std::multimap<std::string, json::scalar>& settings);

}  // namespace gpubench::results
