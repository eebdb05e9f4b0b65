// A plugin's declaration in C++, and the descriptor that its one exported function returns.
#pragma once

#include <gpubench/plugin.h>

#include <cstdint>
#include <functional>
#include <gpubench/cpp/extension.hpp>
#include <memory>
#include <optional>

// The SDK's CMake functions set these to the target's name and the project's version.
#ifndef GB_PLUGIN_NAME
#define GB_PLUGIN_NAME "plugin"
#endif
#ifndef GB_PLUGIN_VERSION
#define GB_PLUGIN_VERSION ""
#endif

namespace gpubench {

/// Fields mean what they do in gb_component. `component_of` makes one of a workload or a backend.
struct component {
  const char* kind;
  const char* name;
  const void* table;
  std::shared_ptr<const void> owner = {};  ///< of the table, unless that is static
};

struct plugin {
  std::uint32_t min_abi_minor = 0;  ///< a host with a lower GB_ABI_MINOR is declined
  std::vector<component> components = {};
  std::vector<std::string> files = {};  ///< that any component may read; see ext/files.h
  std::vector<extension> extensions = {};
  /// May add to the lists of `self`, or throw to decline the host. A host of ABI 1.0 never calls
  /// it, so a plugin that cannot do without it sets min_abi_minor to 1.
  std::function<void(plugin& self, const gb_host& host)> init = {};
};

/// Owns a declaration and its C view, which points into it.
class plugin_bridge {
 public:
  plugin_bridge(const char* name, const char* version, plugin declared)
      : declared_(std::move(declared)),
        view_(sized(gb_plugin{.abi_major = GB_ABI_MAJOR,
                              .abi_minor = GB_ABI_MINOR,
                              .name = name,
                              .version = version,
                              .compiler = GB_COMPILER,
                              .context = this,
                              .init = &init,
                              .extension = &find_extension})) {
    list_components();
  }
  plugin_bridge(const plugin_bridge&) = delete;
  plugin_bridge& operator=(const plugin_bridge&) = delete;
  ~plugin_bridge() = default;

  /// Null for a host that is too old. One of another major version reads the view's version itself.
  [[nodiscard]] const gb_plugin* view_for(std::uint32_t host_major,
                                          std::uint32_t host_minor) const {
    return host_major == GB_ABI_MAJOR && host_minor < declared_.min_abi_minor ? nullptr : &view_;
  }

 private:
  static gb_status init(const gb_plugin* self, const gb_host* host, const gb_sink* message) {
    return guarded(message, [&] {
      plugin_bridge& bridge = *static_cast<plugin_bridge*>(self->context);
      plugin& declared = bridge.declared_;
      if (declared.init) {
        declared.init(declared, *host);
      }
      declared.extensions.push_back(bridge.files_.emplace(declared.files).offer());
      bridge.list_components();
    });
  }

  static const void* find_extension(const gb_plugin* self, const char* id) {
    return find_table(static_cast<const plugin_bridge*>(self->context)->declared_.extensions, id);
  }

  /// Backends and workloads go in the lists that every host reads.
  void list_components() {
    backends_.clear();
    workloads_.clear();
    others_.clear();
    for (const component& each : declared_.components) {
      if (const std::string_view kind = each.kind; kind == GB_COMPONENT_BACKEND) {
        backends_.push_back(static_cast<const gb_backend*>(each.table));
      } else if (kind == GB_COMPONENT_WORKLOAD) {
        workloads_.push_back(static_cast<const gb_workload*>(each.table));
      } else {
        others_.push_back(
            sized(gb_component{.kind = each.kind, .name = each.name, .table = each.table}));
      }
    }
    view_.backends = backends_.data();
    view_.backend_count = backends_.size();
    view_.workloads = workloads_.data();
    view_.workload_count = workloads_.size();
    view_.components = others_.data();
    view_.component_count = others_.size();
  }

  plugin declared_;
  gb_plugin view_;
  std::vector<const gb_backend*> backends_;
  std::vector<const gb_workload*> workloads_;
  std::vector<gb_component> others_;
  std::optional<files_bridge> files_;
};

}  // namespace gpubench

/// Defines the plugin's entry point. The argument is a gpubench::plugin value.
#define GB_EXPORT_PLUGIN(...)                                                              \
  const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {             \
    static gpubench::plugin_bridge bridge(GB_PLUGIN_NAME, GB_PLUGIN_VERSION, __VA_ARGS__); \
    return bridge.view_for(host_major, host_minor);                                        \
  }
