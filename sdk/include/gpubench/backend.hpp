// All that a backend written in C++ needs.
#pragma once

#include <gpubench/cpp/backend_bridge.hpp>
#include <gpubench/cpp/entry.hpp>

namespace gpubench {

inline component component_of(backend declared) {
  const auto bridge = std::make_shared<backend_bridge>(std::move(declared));
  const gb_backend* view = bridge->view();
  return {.kind = GB_COMPONENT_BACKEND, .name = view->name, .table = view, .owner = bridge};
}

}  // namespace gpubench

/// Defines the entry point of a plugin that is one backend, a gpubench::backend value.
#define GB_EXPORT_BACKEND(...) \
  GB_EXPORT_PLUGIN({.components = {gpubench::component_of(gpubench::backend(__VA_ARGS__))}})
