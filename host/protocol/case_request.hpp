// What the host asks of a measurement, and what it gets back.
#pragma once

#include "base/duration.hpp"
#include "results/model.hpp"

namespace gpubench::protocol {

BOOST_DEFINE_ENUM_CLASS(phase_set, all, kernel)

/// How a case is sampled in one round.
struct sampling {
  double precision = 0.01;
  seconds max_time{0.1};
  phase_set phases = phase_set::all;
  std::optional<std::uint64_t> warmup;
  std::optional<std::uint64_t> samples;
  bool save_samples = false;
  bool operator==(const sampling&) const = default;
};
GB_JSON_FIELDS(sampling, precision, max_time, phases, warmup, samples, save_samples)

/// What is learnt of a case once, and kept by the parent across workers.
struct audit_findings {
  std::uint64_t input_sets = 1;
  std::optional<std::string> weakness;  ///< why its check cannot fail
  std::optional<double> tolerance;
  results::data_state timed_on = results::data_state::used;
  bool later_passes_differ = false;
  nanoseconds used_pass{0};                        ///< what fresh passes were compared with
  std::optional<std::vector<std::uint64_t>> cuts;  ///< of a pass into submissions
};
GB_JSON_FIELDS(audit_findings, input_sets, weakness, tolerance, timed_on, later_passes_differ,
               used_pass, cuts)

struct case_request {
  std::string plugin_path;
  std::string workload;
  std::string variant;
  std::uint64_t size = 1;
  std::uint64_t seed = 1;
  results::setting_map params;  ///< with the tunables that have a value
  results::memory_mode memory = results::memory_mode::copy;
  results::cache_mode cache = results::cache_mode::warm;
  sampling how;
  bool split_eagerly = false;  ///< cut every dispatch that can be cut, to test that it may be
  std::optional<audit_findings> audited;  ///< without it, the case is audited now
  bool spares_the_check = false;          ///< the audit hands it no wrong outputs
};
GB_JSON_FIELDS(case_request, plugin_path, workload, variant, size, seed, params, memory, cache, how,
               split_eagerly, audited, spares_the_check)

/// What is learnt of a device once, and kept by the host across workers.
struct calibration {
  bool done = false;
  bool device_clock_agrees = false;
  std::uint64_t cache_bytes = 0;
  std::uint32_t probe_loops = 0;  ///< 0 where the clock speed is not watched
  nanoseconds best_probe{0};
};
GB_JSON_FIELDS(calibration, done, device_clock_agrees, cache_bytes, probe_loops, best_probe)

/// The stage in which a check is handed wrong outputs.
constexpr const char* trying_the_check = "trying the check on wrong outputs";

/// How the reason starts when nothing more will work in the worker.
constexpr const char* device_lost_prefix = "the device was lost: ";

/// One case in one round.
struct round_result {
  results::case_result result;  ///< the measured fields; the host names the case
  nanoseconds slowest_probe{0};
  calibration device;
  std::optional<audit_findings> audited;
};
GB_JSON_FIELDS(round_result, result, slowest_probe, device, audited)

}  // namespace gpubench::protocol
