// For a fixture that serves the workload of the plugin TAMPER_PLUGIN with something changed.
#pragma once

#include <dlfcn.h>
#include <gpubench/plugin.h>

#include <cstdlib>

namespace gpubench::test {

/// The workload as its plugin declares it; set by `wrap_workload`.
inline const gb_workload* original = nullptr;

/// A plugin of one workload: the original, after `change`.
inline const gb_plugin* wrap_workload(uint32_t host_major, uint32_t host_minor,
                                      void (*change)(gb_workload&)) {
  void* library = dlopen(std::getenv("TAMPER_PLUGIN"), RTLD_NOW);
  if (library == nullptr) {
    return nullptr;
  }
  const auto entry = reinterpret_cast<decltype(&gpubench_plugin)>(dlsym(library, GB_ENTRY_NAME));
  static gb_plugin plugin = *entry(host_major, host_minor);
  static gb_workload changed = *plugin.workloads[0];
  static const gb_workload* const served = &changed;
  if (original == nullptr) {
    original = plugin.workloads[0];
  }
  change(changed);
  plugin.name = GB_PLUGIN_NAME;
  plugin.workloads = &served;
  return &plugin;
}

}  // namespace gpubench::test
