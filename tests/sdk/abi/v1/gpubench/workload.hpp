// All that a workload written in C++ needs.
#pragma once

#include <gpubench/cpp/entry.hpp>
#include <gpubench/cpp/workload_bridge.hpp>

namespace gpubench {

/// A plugin of workloads. It owns all that its descriptor points to.
class workload_plugin {
 public:
  workload_plugin(const char* name, const char* version, const std::vector<workload>& workloads) {
    for (const workload& each : workloads) {
      views_.push_back(bridges_.emplace_back(each).view());
    }
    view_ = describe_plugin(name, version, nullptr, 0, views_.data(), views_.size());
  }

  [[nodiscard]] const gb_plugin* view() const { return &view_; }

 private:
  std::deque<workload_bridge> bridges_;
  std::vector<const gb_workload*> views_;
  gb_plugin view_{};
};

}  // namespace gpubench

/// Defines the plugin's entry point. The arguments are one or more gpubench::workload values.
#define GB_EXPORT_WORKLOADS(...)                                                                 \
  const gb_plugin* gpubench_plugin(uint32_t /*host_major*/, uint32_t /*host_minor*/) {           \
    static const gpubench::workload_plugin plugin(GB_PLUGIN_NAME, GB_PLUGIN_VERSION,             \
                                                  std::vector<gpubench::workload>{__VA_ARGS__}); \
    return plugin.view();                                                                        \
  }
