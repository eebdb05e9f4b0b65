// What a config file and the command line ask for, before any plugin has been consulted.
#pragma once

#include <filesystem>

#include "protocol/case_request.hpp"

namespace gpubench::config {

/// A name as typed, and where: "sweep.json: workloads[0].name", or "--workload".
struct typed_name {
  std::string name;
  std::string place;
};

/// Values for a parameter, a tunable or a backend's option, whose type is not yet known.
struct typed_setting : typed_name {
  std::vector<std::string> values;
  std::filesystem::path folder;  ///< that a relative path starts from
};

struct measure_options {
  json::omittable<std::uint64_t> rounds;
  json::omittable<double> precision;
  json::omittable<seconds> max_time;
  json::omittable<seconds> timeout;
  json::omittable<protocol::phase_set> phases;
  json::omittable<std::vector<results::cache_mode>> cache;
  json::omittable<std::uint64_t> seed;
  json::omittable<std::uint64_t> warmup;
  json::omittable<std::uint64_t> samples;
  json::omittable<bool> save_samples;
  json::omittable<bool> tune;
};
GB_JSON_FIELDS(measure_options, rounds, precision, max_time, timeout, phases, cache, seed, warmup,
               samples, save_samples, tune)

/// Has every value but `rounds`, `warmup` and `samples`.
measure_options default_measure_options();

/// `below`, with each value that `above` has put in its place.
measure_options overlay(measure_options below, const measure_options& above);

/// `options`, less each value that `others` has.
measure_options without(measure_options options, const measure_options& others);

struct backend_entry : typed_name {
  std::vector<typed_name> devices;
  std::vector<typed_setting> options;
};

/// An empty list stands for one that was left out.
struct workload_entry : typed_name {
  std::vector<std::uint64_t> sizes;
  std::vector<typed_name> variants;
  std::vector<typed_setting> params;
  std::vector<results::memory_mode> memory;
  std::vector<typed_name> backends;
  measure_options measure;
};

struct sweep_config {
  std::vector<std::filesystem::path> plugin_dirs;
  std::vector<backend_entry> backends;
  std::vector<std::uint64_t> sizes;
  std::vector<workload_entry> workloads;
  measure_options measure;
  std::optional<std::filesystem::path> output;
  std::optional<std::filesystem::path> file;  ///< none for the built-in default sweep
};

/// The run options, which override a config.
struct overrides {
  std::vector<std::filesystem::path> plugin_dirs;
  std::vector<typed_name> backends;
  std::vector<typed_name> devices;
  std::vector<typed_name> workloads;
  std::vector<typed_name> variants;
  std::vector<std::uint64_t> sizes;
  std::vector<results::memory_mode> memory;
  std::vector<typed_setting> params;
  measure_options measure;
};

}  // namespace gpubench::config
