#include "worker/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "measure/backend_proxy.hpp"
#include "measure/extension.hpp"
#include "results/device_model.hpp"
#include "worker/loader.hpp"

namespace gpubench::worker {
namespace {

std::string text_of(const char* given) { return given != nullptr ? text::valid_utf8(given) : ""; }

std::optional<std::string> optional_text(const char* given) {
  return given != nullptr ? std::optional(text_of(given)) : std::nullopt;
}

std::vector<std::string> texts_of(const char* const* given, std::uint64_t count) {
  std::vector<std::string> texts(count);
  std::transform(given, given + count, texts.begin(), text_of);
  return texts;
}

void require(bool holds, const std::string& owner, std::string_view otherwise) {
  if (!holds) {
    throw std::runtime_error(fmt::format("'{}' {}", owner, otherwise));
  }
}

void require_distinct(const std::vector<std::string>& names, const std::string& owner) {
  std::set<std::string> seen;
  for (const std::string& name : names) {
    require(!name.empty(), owner, "declares something without a name");
    require(seen.insert(text::folded(name)).second, owner,
            fmt::format("declares '{}' twice, or that name is the host's own", name));
  }
}

/// Settings share the end of a case's id with the host's own.
void require_distinct_settings(std::vector<std::string> names, const std::string& owner) {
  names.insert(names.end(), {"cache", "memory", "samples", "warmup"});
  require_distinct(names, owner);
}

std::vector<protocol::option_info> describe_options(const gb_option* options, std::uint64_t count) {
  std::vector<protocol::option_info> described;
  for (const gb_option& each : adopt(options, count)) {
    if (each.type > GB_OPTION_FILE) {
      throw unsupported(fmt::format("'{}' is of option type {}, which needs a newer host",
                                    text_of(each.name), each.type));
    }
    described.push_back({text_of(each.name), text_of(each.description),
                         static_cast<protocol::option_type>(each.type), text_of(each.default_value),
                         each.minimum, each.maximum, texts_of(each.choices, each.choice_count)});
  }
  return described;
}

protocol::workload_info describe_workload(const gb_workload& table, const std::string& path) {
  protocol::workload_info info{
      .name = text_of(table.name),
      .description = text_of(table.description),
      .path = path,
      .size_unit = text_of(table.size_unit),
      .revision = table.revision,
      .sizes = {table.default_sizes, table.default_sizes + table.default_size_count},
      .sizes_follow_device = table.sizes_for != nullptr,
      .unchecked = (table.flags & GB_WORKLOAD_UNCHECKED) != 0,
      .conformance = (table.flags & GB_WORKLOAD_CONFORMANCE) != 0,
      .parameters = describe_options(table.parameters, table.parameter_count)};
  require(table.create != nullptr && table.destroy != nullptr && table.fill != nullptr, info.name,
          "lacks create, destroy or fill");
  require(table.check != nullptr || info.unchecked, info.name,
          "has no check, and is not flagged GB_WORKLOAD_UNCHECKED");
  require(info.sizes_follow_device || (!info.sizes.empty() && std::ranges::min(info.sizes) > 0),
          info.name, "needs default sizes, each at least 1");
  for (const gb_variant& each : adopt(table.variants, table.variant_count)) {
    info.variants.push_back(
        {text_of(each.name), text_of(each.description), texts_of(each.needs, each.need_count)});
  }
  if (info.variants.empty()) {
    info.variants.push_back({.name = "baseline"});
  }
  std::vector<std::string> settings = protocol::names_of(info.parameters);
  for (const gb_tunable& each : adopt(table.tunables, table.tunable_count)) {
    info.tunables.push_back({text_of(each.name),
                             text_of(each.description),
                             optional_text(each.variant),
                             {each.candidates, each.candidates + each.candidate_count}});
    settings.push_back(info.tunables.back().name);
  }
  require_distinct(protocol::names_of(info.variants), info.name);
  require_distinct_settings(settings, info.name);
  return info;
}

protocol::backend_info describe_backend(const gb_backend& table, const std::string& path) {
  protocol::backend_info info{text_of(table.name), text_of(table.description), path,
                              describe_options(table.options, table.option_count)};
  require(table.list_devices != nullptr && table.open != nullptr && table.close != nullptr &&
              table.release_memory != nullptr && table.release_program != nullptr &&
              table.release_batch != nullptr,
          info.name, "lacks list_devices, open, close or a release function");
  require_distinct_settings(protocol::names_of(info.options), info.name);
  return info;
}

/// Adds those that a workload or a plugin names, as absolute paths.
template <class Owner>
void add_files(const Owner* owner, const std::string& plugin_path,
               std::vector<std::string>& files) {
  const auto named = measure::extension_of<gb_ext_files>(owner);
  for (const std::string& each : texts_of(named.paths, named.path_count)) {
    const auto file = std::filesystem::path(plugin_path).parent_path() / each;
    require(is_regular_file(file), text_of(owner->name),
            fmt::format("reads {}, which is not a file", file.string()));
    files.push_back(file);
  }
}

/// Throws `unsupported` if it needs a newer host.
void add_component(const gb_component& given, const std::string& path,
                   protocol::plugin_info& info) {
  std::string name;
  if (const std::string_view kind = given.kind; kind == GB_COMPONENT_BACKEND) {
    const auto* table = static_cast<const gb_backend*>(given.table);
    name = info.backends.emplace_back(describe_backend(adopt(table), path)).name;
  } else if (kind == GB_COMPONENT_WORKLOAD) {
    const auto* table = static_cast<const gb_workload*>(given.table);
    name = info.workloads.emplace_back(describe_workload(adopt(table), path)).name;
    add_files(table, path, info.files);
  } else {
    throw unsupported(fmt::format("its kind, {}, needs a newer host", text_of(given.kind)));
  }
  require(name == text_of(given.name), name, "is listed under another name");
}

}  // namespace

protocol::plugin_info describe(const protocol::describe_request& request) {
  const auto& [descriptor, components] = load_plugin(request.path);
  const gb_plugin plugin = adopt(descriptor);
  protocol::plugin_info info{{text_of(plugin.name), text_of(plugin.version),
                              fmt::format("{}.{}", plugin.abi_major, plugin.abi_minor),
                              text_of(plugin.compiler)}};
  require(!components.empty(), info.record.name, "holds no backend and no workload");
  add_files(descriptor, request.path, info.files);
  for (const gb_component& each : components) {
    try {
      add_component(each, request.path, info);
    } catch (const unsupported& newer) {
      info.skipped.push_back({.path = request.path,
                              .kind = text_of(each.kind),
                              .name = text_of(each.name),
                              .reason = newer.what()});
    }
  }
  require_distinct(protocol::names_of(info.backends), info.record.name);
  require_distinct(protocol::names_of(info.workloads), info.record.name);
  return info;
}

protocol::device_info describe_device(const gb_device& device) {
  protocol::device_info info{.name = std::string(text::trimmed(text_of(device.name))),
                             .driver = text_of(device.driver),
                             .uuid = optional_text(device.uuid),
                             .pci = optional_text(device.pci),
                             .abilities = texts_of(device.abilities, device.ability_count),
                             .limits = device};
  // A software device is its versions, while a GPU stays the same through an update.
  if (const auto [model, software] = results::split_device_name(info.name);
      device.kind == GB_DEVICE_GPU && !software.empty()) {
    info.name = model;
    info.driver += fmt::format(" ({})", software);
  }
  return info;
}

protocol::device_listing list_devices(const protocol::list_request& request) {
  const gb_backend* backend = load_backend(request.path, request.backend);
  protocol::device_listing found;
  const auto add = [](void* context, const gb_device* given) {
    static_cast<protocol::device_listing*>(context)->devices.push_back(
        describe_device(measure::corrected(adopt(given))));
  };
  const auto devices = sized(gb_device_sink{0, &found, add});
  found.advice =
      checked_call([&](auto* sink) { return backend->list_devices(backend, &devices, sink); });
  return found;
}

std::vector<std::uint64_t> default_sizes(const protocol::sizes_request& request) {
  const gb_workload* workload = load_workload(request.path, request.workload);
  std::vector<const char*> abilities;
  abilities.reserve(request.device.abilities.size());
  for (const std::string& each : request.device.abilities) {
    abilities.push_back(each.c_str());
  }
  gb_device device = sized(request.device.limits);
  device.name = request.device.name.c_str();
  device.driver = request.device.driver.c_str();
  device.abilities = abilities.data();
  device.ability_count = abilities.size();

  std::vector<std::uint64_t> sizes(GB_MAX_DEFAULT_SIZES);
  std::uint64_t count = 0;
  checked_call([&](auto* sink) {
    return workload->sizes_for(workload, &device, sizes.data(), &count, sink);
  });
  sizes.resize(std::min(count, sizes.size()));
  require(!std::ranges::contains(sizes, 0U), request.workload, "gave a default size of 0");
  return sizes;
}

}  // namespace gpubench::worker
