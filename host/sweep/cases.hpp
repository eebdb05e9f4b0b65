// The cases of a sweep.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <set>

#include "config/config.hpp"
#include "protocol/descriptions.hpp"
#include "results/case_key.hpp"

namespace gpubench::sweep {

struct device_entry {
  device_entry(const protocol::backend_info* backend, std::uint64_t index,
               protocol::device_info info)
      : backend(backend),
        index(index),
        id(backend->name + ':' + std::to_string(index)),
        info(std::move(info)) {}

  const protocol::backend_info* backend;
  std::uint64_t index;
  std::string id;
  protocol::device_info info;
  bool used = false;  ///< by a case of the sweep, in any shard
};

struct sweep_case {
  const protocol::workload_info* workload;
  const device_entry* device;
  results::case_key key;
  std::map<std::string, std::string> input_files;  ///< paths, by file parameter
  std::uint64_t seed = 1;
  protocol::sampling how;
  bool tune = false;

  [[nodiscard]] protocol::case_request request() const;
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
  std::map<std::string, std::string> input_hashes;  ///< of the cases' files, by path
  std::vector<expectation> expected;
  config::measure_options measure;  ///< of the sweep as a whole
  json::raw resolved;               ///< a config that gives these cases again
  std::optional<results::shard_part> shard;
};

/// Gives a notice for each thing that the user named and that has no case, or that `is_met` does
/// not accept. Returns whether there was none.
bool report_unmet(const case_list& list,
                  const std::function<bool(const expectation&)>& is_met = {});

/// Keeps the cases of one shard, and what can be expected of them.
void keep_shard(case_list& list, results::shard_part shard);

results::device_record record_of(const device_entry& device, const std::string& machine);

/// Fills in the fields that say which case a result is.
void identify(results::case_result& result, const sweep_case& subject);

}  // namespace gpubench::sweep
