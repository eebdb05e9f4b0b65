// Loading plugins. Only a worker does this.
#pragma once

#include <gpubench/plugin.h>

#include <string>
#include <string_view>
#include <vector>

namespace gpubench::worker {

struct loaded_plugin {
  const gb_plugin* descriptor = nullptr;  ///< the plugin's own: read it through `adopt`
  std::vector<gb_component> components;   ///< its backends and workloads among them
};

/// Loads and initialises the file once, for good. Throws with the cause if it is no plugin for this
/// host, after which the process must not ask for it again.
const loaded_plugin& load_plugin(const std::string& path);

/// The table of one component.
const void* load_component(const std::string& path, std::string_view kind, const std::string& name);

inline const gb_backend* load_backend(const std::string& path, const std::string& name) {
  return static_cast<const gb_backend*>(load_component(path, GB_COMPONENT_BACKEND, name));
}
inline const gb_workload* load_workload(const std::string& path, const std::string& name) {
  return static_cast<const gb_workload*>(load_component(path, GB_COMPONENT_WORKLOAD, name));
}

}  // namespace gpubench::worker
