// All that a backend written in C++ needs.
#pragma once

#include <gpubench/cpp/backend_bridge.hpp>
#include <gpubench/cpp/entry.hpp>

/// Defines the plugin's entry point. The argument is a gpubench::backend value.
#define GB_EXPORT_BACKEND(...)                                                              \
  const gb_plugin* gpubench_plugin(uint32_t /*host_major*/, uint32_t /*host_minor*/) {      \
    static const gpubench::backend_bridge bridge(__VA_ARGS__);                              \
    static const gb_backend* const view = bridge.view();                                    \
    static const gb_plugin plugin =                                                         \
        gpubench::describe_plugin(GB_PLUGIN_NAME, GB_PLUGIN_VERSION, &view, 1, nullptr, 0); \
    return &plugin;                                                                         \
  }
