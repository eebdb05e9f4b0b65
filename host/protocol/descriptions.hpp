// What plugins and devices say of themselves, as a worker reports it to the host.
#pragma once

#include <gpubench/device.h>

#include "results/model.hpp"

GB_JSON_FIELDS(gb_device, kind, flags, memory_kinds, compute_units, simd_bytes, memory_bytes,
               free_memory_bytes, cache_bytes, max_buffer_bytes, max_binding_bytes,
               binding_alignment_bytes, max_group_memory_bytes, max_groups, max_loop_iterations,
               max_group, max_group_items, default_group_items, max_buffer_arguments)

namespace gpubench::protocol {

/// In the order of gb_option_type.
BOOST_DEFINE_ENUM_CLASS(option_type, integer, real, choice, text, file)

struct option_info {
  std::string name;
  std::string description;
  option_type type = option_type::integer;
  std::string default_;
  double minimum = 0;
  double maximum = 0;
  std::vector<std::string> choices;
};
GB_JSON_FIELDS(option_info, name, description, type, default_, minimum, maximum, choices)

struct tunable_info {
  std::string name;
  std::string description;
  std::optional<std::string> variant;
  std::vector<std::int64_t> candidates;

  [[nodiscard]] bool applies_to(const std::string& chosen) const {
    return variant.value_or(chosen) == chosen;
  }
};
GB_JSON_FIELDS(tunable_info, name, description, variant, candidates)

struct variant_info {
  std::string name;
  std::string description;
  std::vector<std::string> needs;
};
GB_JSON_FIELDS(variant_info, name, description, needs)

struct workload_info {
  std::string name;
  std::string description;
  std::string path;
  std::string size_unit;
  std::uint64_t revision = 0;
  std::vector<std::uint64_t> sizes;
  bool sizes_follow_device = false;
  bool unchecked = false;
  bool conformance = false;
  std::vector<variant_info> variants;
  std::vector<option_info> parameters;
  std::vector<tunable_info> tunables;
  std::vector<std::string> files = {};  ///< plugin_info::files of its plugin
  bool installed = false;               ///< it lies in the folder installed with the executable
};
GB_JSON_FIELDS(workload_info, name, description, path, size_unit, revision, sizes,
               sizes_follow_device, unchecked, conformance, variants, parameters, tunables)

struct backend_info {
  std::string name;
  std::string description;
  std::string path;
  std::vector<option_info> options;
  std::vector<std::string> files = {};  ///< plugin_info::files of its plugin
};
GB_JSON_FIELDS(backend_info, name, description, path, options)

/// A part of a plugin that needs a newer host.
struct skipped_component {
  std::string path;
  std::string kind;
  std::string name;
  std::string reason;
};
GB_JSON_FIELDS(skipped_component, path, kind, name, reason)

struct plugin_info {
  results::plugin_record record;
  std::vector<backend_info> backends;
  std::vector<workload_info> workloads;
  std::vector<skipped_component> skipped;
  std::vector<std::string> files;  ///< that it reads, besides its own; absolute
};
GB_JSON_FIELDS(plugin_info, record, backends, workloads, skipped, files)

struct device_info {
  std::string name;
  std::string driver;
  std::optional<std::string> uuid;
  std::optional<std::string> pci;
  std::vector<std::string> abilities;
  gb_device limits{};  ///< without its pointers
};
GB_JSON_FIELDS(device_info, name, driver, uuid, pci, abilities, limits)

struct device_listing {
  std::vector<device_info> devices;
  std::string advice;
  bool failed = false;  ///< the backend could not even look, as when its library is missing
};
GB_JSON_FIELDS(device_listing, devices, advice, failed)

/// The `name` of each.
template <class List>
std::vector<std::string> names_of(const List& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const auto& each : list) {
    names.push_back(each.name);
  }
  return names;
}

}  // namespace gpubench::protocol
