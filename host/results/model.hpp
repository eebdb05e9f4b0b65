// The results document, field for field as configs/results.schema.json describes it.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "base/json/types.hpp"
#include "base/system/machine.hpp"

namespace gpubench::results {

constexpr const char* schema_id = "gpubench.results/1";

BOOST_DEFINE_ENUM_CLASS(case_status, ok, unverified, unsupported, wrong_result, error, crashed,
                        timeout)
BOOST_DEFINE_ENUM_CLASS(device_kind, cpu, gpu, accelerator)
BOOST_DEFINE_ENUM_CLASS(clock_source, host, device)
BOOST_DEFINE_ENUM_CLASS(memory_mode, copy, staged, pinned, mapped, host)
BOOST_DEFINE_ENUM_CLASS(cache_mode, warm, cold)
/// What each timed pass finds in its buffers, from the least fresh to the most.
BOOST_DEFINE_ENUM_CLASS(data_state,
                        used,      // what the pass before it left
                        restored,  // in-out data as filled, and poison in outputs and scratch
                        unseen)    // that, with inputs that no pass has had
BOOST_DEFINE_ENUM_CLASS(phase_kind, kernel, dispatch, write, read, total)

constexpr bool was_timed(case_status status) {
  return status == case_status::ok || status == case_status::unverified;
}
constexpr bool is_failure(case_status status) {
  return !was_timed(status) && status != case_status::unsupported;
}

using setting_map = std::map<std::string, json::scalar>;
using tuning_map = std::map<std::string, std::int64_t>;

struct shard_part {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
  bool operator==(const shard_part&) const = default;
};
GB_JSON_FIELDS(shard_part, index, count)

struct run_record {
  std::string version;
  std::string started;  ///< UTC, as 2027-01-02T15:00:00Z
  double duration_s = 0;
  bool complete = false;
  json::raw config{"{}"};  ///< resolved; the same in every shard of a sweep on like machines
  json::omittable<shard_part> shard;
  json::omittable<std::string> label;
  json::omittable<std::string> commit;          ///< of the config's or a plugin's folder
  json::omittable<std::uint64_t> merged_files;  ///< only in what `merge` wrote
};
GB_JSON_FIELDS(run_record, version, started, duration_s, complete, config, shard, label, commit,
               merged_files)

using system::machine_record;

struct plugin_record {
  std::string name;
  std::string version;
  std::string abi;
  std::string compiler;
  std::string hash;
  /// The hash of each file that it reads, by its path from the plugin's folder.
  std::map<std::string, std::string> files;
  bool operator==(const plugin_record&) const = default;
};
GB_JSON_FIELDS(plugin_record, name, version, abi, compiler, hash, files)

struct device_record {
  std::string id;
  std::string machine;
  std::string backend;
  std::string name;
  device_kind kind = device_kind::cpu;
  bool integrated = false;
  bool software = false;   ///< a GPU API that runs on the processor
  bool reference = false;  ///< one thread without SIMD: speed-ups are stated over it
  std::string driver;
  std::optional<std::string> uuid;
  std::optional<std::string> pci;
  std::uint64_t compute_units = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t cache_bytes = 0;  ///< last level, as the host found it
  bool emulated_f64 = false;      ///< its driver computes doubles in integer code
};
GB_JSON_FIELDS(device_record, id, machine, backend, name, kind, integrated, software, reference,
               driver, uuid, pci, compute_units, memory_bytes, cache_bytes, emulated_f64)

struct verification_record {
  std::uint64_t checked = 0;
  std::uint64_t mismatches = 0;
  double max_abs_error = 0;
  double mean_rel_error = 0;
  json::omittable<std::uint64_t> input_sets;  ///< that were checked at the same addresses: 1 or 2
  json::omittable<double> tolerance;  ///< the error that the check accepts, over the values' scale
};
GB_JSON_FIELDS(verification_record, checked, mismatches, max_abs_error, mean_rel_error, input_sets,
               tolerance)

/// Every time is per iteration.
struct phase_time {
  double median_ns = 0;
  double mean_ns = 0;
  double min_ns = 0;
  double max_ns = 0;
  double stddev_ns = 0;
  std::optional<std::array<double, 2>> ci95_ns;
  std::vector<double> rounds_ns;
  std::uint64_t samples = 0;
  std::uint64_t outliers = 0;
  std::uint64_t batch = 1;
  clock_source clock = clock_source::host;
  json::omittable<std::vector<std::vector<double>>> samples_ns;  ///< by round, when asked for
};
GB_JSON_FIELDS(phase_time, median_ns, mean_ns, min_ns, max_ns, stddev_ns, ci95_ns, rounds_ns,
               samples, outliers, batch, clock, samples_ns)

/// What one iteration does.
struct work_record {
  double items = 0;
  double bytes = 0;
  double flops = 0;
  std::string arithmetic = "f32";  ///< the element type of the flops
  std::uint64_t launches = 0;
  std::uint64_t footprint_bytes = 0;
  std::uint64_t write_bytes = 0;  ///< moved by the write phase; 0 where nothing moves
  std::uint64_t read_bytes = 0;
};
GB_JSON_FIELDS(work_record, items, bytes, flops, arithmetic, launches, footprint_bytes, write_bytes,
               read_bytes)

struct kernel_record {
  std::string name;
  std::string form;
  bool fast_math = false;
  bool unoptimised = false;  ///< the plugin's own code for the processor, built at -O0
  std::string note;          ///< the backend's, such as the instruction set
  bool operator==(const kernel_record&) const = default;
};
GB_JSON_FIELDS(kernel_record, name, form, fast_math, unoptimised, note)

struct case_result {
  std::string case_;
  std::string id;
  std::string workload;
  std::string variant;
  std::uint64_t size = 0;
  setting_map params;                                  ///< with the tunables that the user set
  json::omittable<std::vector<std::string>> tunables;  ///< which those are
  std::string backend;
  setting_map options;  ///< the backend's
  std::string device;
  std::string machine;
  memory_mode memory = memory_mode::copy;
  cache_mode cache = cache_mode::warm;
  case_status status = case_status::error;
  std::optional<std::string> reason;
  std::optional<verification_record> verification;
  json::omittable<std::map<phase_kind, phase_time>> time;
  json::omittable<data_state> timed_on;
  json::omittable<double> compile_ns;
  json::omittable<double> items_per_s;
  json::omittable<double> bytes_per_s;
  json::omittable<double> flops_per_s;
  tuning_map tuning;
  std::map<std::string, double> metrics;
  std::vector<std::string> flags;
  json::omittable<std::vector<std::string>> shared_worker;  ///< ids, with the flag crashed_once
  std::uint64_t revision = 0;                               ///< the workload's
  std::map<std::string, std::string> input_hashes;          ///< by file parameter
  json::omittable<work_record> work;
  std::vector<kernel_record> kernels;
  json::omittable<std::string> profile;  ///< a GB_PROFILE_ name
  /// The host's reference kernel, per item, in the worker of each round.
  json::omittable<std::vector<double>> reference_ns;
  /// On several cores of a processor: a cache line's round trip in each round, or 0 if not known.
  json::omittable<std::vector<double>> core_latency_ns;

  /// Null when the phase was not timed.
  [[nodiscard]] const phase_time* phase(phase_kind which) const {
    return time && time->contains(which) ? &time->at(which) : nullptr;
  }
  [[nodiscard]] const phase_time* kernel_time() const { return phase(phase_kind::kernel); }
  /// Of a result that was timed.
  [[nodiscard]] double kernel_ns() const { return kernel_time()->median_ns; }
  [[nodiscard]] std::optional<double> tolerance() const {
    return verification ? std::optional<double>(verification->tolerance) : std::nullopt;
  }
  [[nodiscard]] bool is_unverified() const { return status == case_status::unverified; }
};
GB_JSON_FIELDS(case_result, case_, id, workload, variant, size, params, tunables, backend, options,
               device, machine, memory, cache, status, reason, verification, time, timed_on,
               compile_ns, items_per_s, bytes_per_s, flops_per_s, tuning, metrics, flags,
               shared_worker, revision, input_hashes, work, kernels, profile, reference_ns,
               core_latency_ns)

struct document {
  std::string schema = schema_id;
  run_record run;
  std::vector<machine_record> machines;
  std::vector<plugin_record> plugins;
  std::vector<device_record> devices;
  std::vector<case_result> results;
};
GB_JSON_FIELDS(document, schema, run, machines, plugins, devices, results)

}  // namespace gpubench::results
