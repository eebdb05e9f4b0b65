#include "worker/loader.hpp"

#include <fmt/format.h>

#include <boost/dll/shared_library.hpp>
#include <gpubench/cpp/boundary.hpp>
#include <map>
#include <span>

#include "base/system/floating_point.hpp"

namespace gpubench::worker {
namespace {

/// All that must stay where it is while a plugin's code may run.
struct resident {
  boost::dll::shared_library library;
  gb_host host;
  loaded_plugin plugin;
};

const gb_plugin* enter(boost::dll::shared_library& library, const std::string& path) {
  try {
    library.load(path, boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local);
  } catch (const std::system_error& error) {
    // The loader's own words are in brackets, between Boost's.
    const std::string_view text = error.what();
    constexpr std::string_view lead = "system message: ";
    const std::size_t start = text.find(lead) + lead.size();
    const std::string_view cause = text.substr(start, text.rfind(')') - start);
    const std::string_view missing = cause.substr(0, cause.find(": cannot open shared object"));
    throw std::runtime_error(fmt::format(
        "it cannot be loaded: {}{}", cause,
        missing == cause || missing == path ? "" : "; install the package that has this library"));
  }
  if (!library.has(GB_ENTRY_NAME)) {
    throw std::runtime_error("it is no gpubench plugin: it lacks the symbol " GB_ENTRY_NAME);
  }
  const gb_plugin* plugin =
      library.get<decltype(gpubench_plugin)>(GB_ENTRY_NAME)(GB_ABI_MAJOR, GB_ABI_MINOR);
  if (plugin == nullptr) {
    throw std::runtime_error(fmt::format("it declines this host's ABI {}.{}; try a newer host",
                                         GB_ABI_MAJOR, GB_ABI_MINOR));
  }
  if (plugin->abi_major != GB_ABI_MAJOR) {
    throw std::runtime_error(
        fmt::format("it was built for ABI {}.{}, and this host has {}.{}; rebuild it with this SDK",
                    plugin->abi_major, plugin->abi_minor, GB_ABI_MAJOR, GB_ABI_MINOR));
  }
  return plugin;
}

void initialise(const gb_plugin* plugin, const gb_host& host) {
  try {
    if (const auto init = adopt(plugin).init) {
      checked_call([&](auto* sink) { return init(plugin, &host, sink); });
    }
  } catch (const failure& refusal) {
    throw std::runtime_error(fmt::format("it declines this host: {}", refusal.what()));
  }
}

std::vector<gb_component> components_of(const gb_plugin& plugin) {
  std::vector<gb_component> all = adopt(plugin.components, plugin.component_count);
  const auto add = [&](const char* kind, auto tables) {
    for (const auto* table : tables) {
      all.push_back({.kind = kind, .name = table->name, .table = table});
    }
  };
  add(GB_COMPONENT_BACKEND, std::span(plugin.backends, plugin.backend_count));
  add(GB_COMPONENT_WORKLOAD, std::span(plugin.workloads, plugin.workload_count));
  for (const gb_component& each : all) {
    if (each.kind == nullptr || each.name == nullptr || each.table == nullptr) {
      throw std::runtime_error("it declares something without a name, a kind or a table");
    }
  }
  return all;
}

}  // namespace

const loaded_plugin& load_plugin(const std::string& path) {
  // Never destroyed: unloading a library under its live threads crashes.
  static auto& residents = *new std::map<std::string, resident>;
  auto& [kept_path, kept] = *residents.try_emplace(path).first;
  if (kept.plugin.descriptor == nullptr) {
    const gb_plugin* plugin = enter(kept.library, path);
    kept.host =
        sized(gb_host{.abi_major = GB_ABI_MAJOR,
                      .abi_minor = GB_ABI_MINOR,
                      .version = GPUBENCH_VERSION,
                      .plugin_path = kept_path.c_str(),
                      .extension = [](const gb_host* /*self*/, const char* /*id*/) -> const void* {
                        return nullptr;
                      }});
    initialise(plugin, kept.host);
    system::restore_default_floating_point_mode();  // -ffast-math links in code that changes it
    kept.plugin = {.descriptor = plugin, .components = components_of(adopt(plugin))};
  }
  return kept.plugin;
}

const void* load_component(const std::string& path, std::string_view kind,
                           const std::string& name) {
  for (const gb_component& each : load_plugin(path).components) {
    if (each.kind == kind && each.name == name) {
      return each.table;
    }
  }
  throw std::runtime_error(fmt::format("{} no longer holds '{}'", path, name));
}

}  // namespace gpubench::worker
