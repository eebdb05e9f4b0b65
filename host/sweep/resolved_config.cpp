#include "sweep/resolved_config.hpp"

#include "base/json/reflect.hpp"

namespace gpubench::sweep {
namespace {

/// A config refuses an empty list.
template <class T>
void add_unless_empty(json::object& fields, const char* key, const T& content) {
  json::value value = json::to_value(content);
  if (value.is_array() ? !value.get_array().empty() : !value.get_object().empty()) {
    fields[key] = std::move(value);
  }
}

}  // namespace

void resolved_config::note(const chosen_workload& workload, const chosen_backend& backend,
                           const device_entry& device) {
  backends_[&workload].insert(backend.backend->name);
  devices_[&backend].insert(device.id);
}

json::raw resolved_config::text() const {
  json::array backends;
  for (const auto& [entry, devices] : devices_) {
    json::object fields{{"name", entry->backend->name}, {"device", json::to_value(devices)}};
    for (const auto& [name, values] : entry->options) {
      fields[name] = json::to_value(values);
    }
    backends.push_back(std::move(fields));
  }
  json::array workloads;
  for (const auto& [entry, names] : backends_) {
    std::vector<std::string> variants;
    variants.reserve(entry->variants.size());
    for (const protocol::variant_info* variant : entry->variants) {
      variants.push_back(variant->name);
    }
    json::object fields{{"name", entry->workload->name}};
    add_unless_empty(fields, "sizes", entry->sizes);
    add_unless_empty(fields, "variants", variants);
    add_unless_empty(fields, "params", entry->params);
    add_unless_empty(fields, "memory", entry->memory);
    add_unless_empty(fields, "backends", names);
    add_unless_empty(fields, "measure", entry->own_measure);
    workloads.push_back(std::move(fields));
  }
  json::object config;
  add_unless_empty(config, "plugin_dirs", entries_.plugin_dirs);
  config["backends"] = std::move(backends);
  config["workloads"] = std::move(workloads);
  config["measure"] = json::to_value(entries_.measure);
  return {json::write(config)};
}

}  // namespace gpubench::sweep
