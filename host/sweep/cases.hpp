// The cases of a sweep.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <set>

#include "config/config.hpp"
#include "protocol/descriptions.hpp"

namespace gpubench::sweep {

struct device_entry {
  const protocol::backend_info* backend;
  std::uint64_t index;
  std::string id;
  protocol::device_info info;
  bool used = false;  ///< by a case of the sweep, in any shard
};

struct sweep_case {
  const protocol::workload_info* workload;
  const device_entry* device;
  results::setting_map options;  ///< the backend's
  protocol::case_request request;
  bool tune = false;
  std::string label;  ///< the end of its id: every setting, sorted

  [[nodiscard]] std::string id() const;
  /// The id without the device's index.
  [[nodiscard]] std::string name() const;
  /// The values of its file parameters, by name.
  [[nodiscard]] std::map<std::string, std::string> input_files() const;
};

/// Something that the user named, and so expects a measurement of.
struct expectation {
  std::string what;              ///< "workload 'mandelbrot'"
  std::set<std::string> met_by;  ///< names of workloads, or ids of devices, any of which will do
  std::string otherwise;         ///< why there is nothing to meet it, where that is known
  bool is_workload = false;

  [[nodiscard]] bool is_met_by(const std::string& workload, const std::string& device) const {
    return met_by.contains(is_workload ? workload : device);
  }
};

/// It points into the plugin index that it was made from.
struct case_list {
  std::deque<device_entry> devices;
  std::vector<sweep_case> cases;
  std::vector<expectation> expected;
  config::measure_options measure;  ///< of the sweep as a whole
  json::raw resolved;               ///< a config that gives these cases again
  std::optional<results::shard_part> shard;
};

/// Gives a notice for each thing that the user named and that has no case, or that `is_met` does
/// not accept. Returns whether there was none.
bool report_unmet(const case_list& list,
                  const std::function<bool(const expectation&)>& is_met = {});

/// Keeps the cases of one shard, and what can be expected of them. A case's shard depends on
/// nothing that differs between machines.
void keep_shard(case_list& list, results::shard_part shard);

/// "name=value,...", sorted and percent-escaped.
std::string label_of(const std::multimap<std::string, std::string>& settings);

results::device_record record_of(const device_entry& device, const std::string& machine);

/// Fills in the fields that say which case a result is.
void identify(results::case_result& result, const sweep_case& subject, const std::string& machine);

}  // namespace gpubench::sweep
