// All that a workload written in C++ needs.
#pragma once

#include <gpubench/cpp/entry.hpp>
#include <gpubench/cpp/workload_bridge.hpp>

namespace gpubench {

inline component component_of(workload declared) {
  const auto bridge = std::make_shared<workload_bridge>(std::move(declared));
  const gb_workload* view = bridge->view();
  return {.kind = GB_COMPONENT_WORKLOAD, .name = view->name, .table = view, .owner = bridge};
}

inline std::vector<component> components_of(const std::vector<workload>& workloads) {
  std::vector<component> components;
  components.reserve(workloads.size());
  for (const workload& each : workloads) {
    components.push_back(component_of(each));
  }
  return components;
}

}  // namespace gpubench

/// Defines the entry point of a plugin that is one or more gpubench::workload values.
#define GB_EXPORT_WORKLOADS(...) \
  GB_EXPORT_PLUGIN(              \
      {.components = gpubench::components_of(std::vector<gpubench::workload>{__VA_ARGS__})})
