// The descriptor that a plugin's one exported function returns.
#pragma once

#include <gpubench/plugin.h>

#include <gpubench/cpp/boundary.hpp>

// The SDK's CMake functions set these to the target's name and the project's version.
#ifndef GB_PLUGIN_NAME
#define GB_PLUGIN_NAME "plugin"
#endif
#ifndef GB_PLUGIN_VERSION
#define GB_PLUGIN_VERSION ""
#endif

namespace gpubench {

/// The arrays must outlive it.
constexpr gb_plugin describe_plugin(const char* name, const char* version,
                                    const gb_backend* const* backends, std::uint64_t backend_count,
                                    const gb_workload* const* workloads,
                                    std::uint64_t workload_count) {
  return sized(gb_plugin{0, GB_ABI_MAJOR, GB_ABI_MINOR, name, version, GB_COMPILER, backends,
                         backend_count, workloads, workload_count});
}

}  // namespace gpubench
