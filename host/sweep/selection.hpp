// A config's entries, matched with plugins and with the run options applied.
#pragma once

#include "config/axes.hpp"
#include "sweep/cases.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::sweep {

struct chosen_backend {
  const protocol::backend_info* backend;
  std::vector<config::typed_name> devices;
  config::axes options;
  bool named = false;       ///< the user expects a measurement from it
  bool on_request = false;  ///< it runs only the workloads whose entries name it
};

struct chosen_workload {
  const protocol::workload_info* workload;
  std::vector<std::uint64_t> sizes;  ///< empty when they follow the device
  std::vector<const protocol::variant_info*> variants;
  config::axes params;
  std::vector<results::memory_mode> memory;             ///< empty for each device's default
  std::vector<const protocol::backend_info*> backends;  ///< empty for all
  config::measure_options own_measure;                  ///< what differs from the sweep's
  bool named = false;
};

struct selection {
  std::vector<chosen_backend> backends;
  std::vector<chosen_workload> workloads;
  std::vector<expectation> unloadable;  ///< named, but their plugins were rejected
  std::vector<std::filesystem::path> plugin_dirs;
  config::measure_options measure;
};

/// Throws bad_input for more than config::max_cases.
void require_few_enough(double cases);

/// Where to look for plugins first: the run options' folders, then the config's.
std::vector<std::filesystem::path> plugin_dirs(const config::sweep_config& config,
                                               const config::overrides& given);

/// The sweep's own, with every default.
config::measure_options sweep_measure(const config::sweep_config& config,
                                      const config::overrides& given);

/// Throws bad_input for a name or a value that the plugins do not know.
selection select_entries(const config::sweep_config& config, const config::overrides& given,
                         const plugin_index& plugins);

}  // namespace gpubench::sweep
