#include "sweep/selection.hpp"

#include <fmt/format.h>

#include "config/node.hpp"
#include "config/numbers.hpp"

namespace gpubench::sweep {
namespace {

namespace fs = std::filesystem;
using config::typed_name;
using protocol::names_of;

bool lists(const std::vector<typed_name>& list, const std::string& name) {
  return text::find_name(name, names_of(list)).has_value();
}

/// The config's entries for the names that were given, and a default entry for each that it lacks.
template <class Entry>
std::vector<Entry> select(std::vector<Entry> entries, const std::vector<typed_name>& given) {
  if (!given.empty()) {
    std::erase_if(entries, [&](const Entry& each) { return !lists(given, each.name); });
  }
  for (const typed_name& name : given) {
    if (!text::find_name(name.name, names_of(entries))) {
      entries.push_back({name});
    }
  }
  return entries;
}

/// Each of `given` must be among `known`.
template <class Typed>
void require_known(const std::vector<Typed>& given, const std::set<std::string>& known,
                   const char* what) {
  for (const typed_name& each : given) {
    config::at_place(each.place,
                     [&] { return text::choose(what, each.name, {known.begin(), known.end()}); });
  }
}

class selector {
 public:
  selector(const config::sweep_config& config, const config::overrides& given,
           const plugin_index& plugins)
      : config_(config), given_(given), plugins_(plugins) {}

  selection choose() && {
    chosen_.plugin_dirs = plugin_dirs(config_, given_);
    chosen_.measure = sweep_measure(config_, given_);
    add_backends();
    for (const config::workload_entry& entry : select(workload_entries(), given_.workloads)) {
      if (const auto* workload = find(plugins_.workloads, entry, "workload")) {
        add_workload(entry, *workload);
      }
    }
    if (chosen_.unloadable.empty()) {
      require_known(given_.variants, variant_names_, "variant");
      require_in_use(given_.params);
      require_known(given_.params, setting_names_, "parameter");
    }
    return std::move(chosen_);
  }

 private:
  void require_in_use(const std::vector<config::typed_setting>& settings) const {
    for (const config::typed_setting& each : settings) {
      const auto idle = idle_tunables_.find(text::folded(each.name));
      if (idle != idle_tunables_.end() &&
          !text::find_name(each.name, {setting_names_.begin(), setting_names_.end()})) {
        throw bad_input(
            fmt::format("{}: only the variant '{}' has this tunable, and it is not chosen",
                        each.place, idle->second));
      }
    }
  }

  /// Null if its plugin is there, but broken: the rest of the sweep then still runs.
  template <class Info>
  const Info* find(const std::vector<Info>& known, const typed_name& typed, const char* what) {
    const std::vector<std::string> names = names_of(known);
    if (!text::find_name(typed.name, names) && plugins_.was_rejected(typed.name)) {
      chosen_.unloadable.push_back(
          {fmt::format("{} '{}'", what, typed.name), {}, "its plugin could not be loaded"});
      return nullptr;
    }
    return &known[config::at_place(typed.place,
                                   [&] { return text::choose(what, typed.name, names); })];
  }

  chosen_backend& add_backend(const config::backend_entry& entry,
                              const protocol::backend_info& backend) {
    for (const config::typed_setting& option : entry.options) {
      if (std::vector<std::string> keys = names_of(backend.options);
          !text::find_name(option.name, keys)) {
        keys.insert(keys.end(), {"name", "device"});
        throw bad_input(option.place + ": " + text::unknown_name("key", option.name, keys));
      }
    }
    for (const protocol::option_info& option : backend.options) {
      setting_names_.insert(option.name);
    }
    return chosen_.backends.emplace_back(chosen_backend{
        .backend = &backend,
        .devices = given_.devices.empty() ? entry.devices : given_.devices,
        .options = config::read_axes(backend.options, {}, entry.options, given_.params, "option")});
  }

  /// Run options that narrow a sweep excuse what only the config names.
  [[nodiscard]] bool narrowed() const {
    return !given_.backends.empty() || !given_.devices.empty() || !given_.variants.empty();
  }

  void add_backends() {
    for (const config::backend_entry& entry : select(config_.backends, given_.backends)) {
      if (const auto* backend = find(plugins_.backends, entry, "backend")) {
        add_backend(entry, *backend).named =
            !given_.backends.empty() || (!narrowed() && given_.workloads.empty());
      }
    }
    if (config_.backends.empty() && given_.backends.empty()) {
      for (const protocol::backend_info& backend : plugins_.backends) {
        add_backend({}, backend);
      }
    }
  }

  [[nodiscard]] std::vector<config::workload_entry> workload_entries() const {
    std::vector<config::workload_entry> entries = config_.workloads;
    const bool built_in = !config_.file;
    if (built_in) {
      std::erase_if(entries, [&](const auto& each) {
        return !text::find_name(each.name, names_of(plugins_.workloads));
      });
    }
    if (!built_in && !entries.empty()) {
      return entries;
    }
    for (const protocol::workload_info& workload : plugins_.workloads) {
      // The default sweep takes in the user's own workloads, but not all that ship beside it.
      const bool wanted =
          !built_in || (!workload.installed && !text::find_name(workload.name, names_of(entries)));
      if (wanted && !workload.conformance) {
        entries.push_back({{workload.name, workload.path}});
      }
    }
    return entries;
  }

  std::vector<const protocol::variant_info*> variants_of(const config::workload_entry& entry,
                                                         const protocol::workload_info& workload) {
    const std::vector<std::string> names = names_of(workload.variants);
    require_known(entry.variants, {names.begin(), names.end()}, "variant");
    variant_names_.insert(names.begin(), names.end());
    const std::vector<typed_name>& wanted =
        given_.variants.empty() ? entry.variants : given_.variants;
    std::vector<const protocol::variant_info*> variants;
    for (const protocol::variant_info& variant : workload.variants) {
      if (wanted.empty() || lists(wanted, variant.name)) {
        variants.push_back(&variant);
      }
    }
    return variants;
  }

  void add_workload(const config::workload_entry& entry, const protocol::workload_info& workload) {
    chosen_workload chosen{.workload = &workload,
                           .sizes = !given_.sizes.empty()          ? given_.sizes
                                    : !entry.sizes.empty()         ? entry.sizes
                                    : !config_.sizes.empty()       ? config_.sizes
                                    : workload.sizes_follow_device ? std::vector<std::uint64_t>{}
                                                                   : workload.sizes,
                           .variants = variants_of(entry, workload),
                           .params = config::read_axes(workload.parameters, workload.tunables,
                                                       entry.params, given_.params, "parameter"),
                           .memory = given_.memory.empty() ? entry.memory : given_.memory,
                           .own_measure = config::without(entry.measure, given_.measure),
                           .named = !given_.workloads.empty() ||
                                    (config_.file && !config_.workloads.empty() && !narrowed())};
    require_few_enough(size_count_ += static_cast<double>(chosen.sizes.size()));
    for (const protocol::option_info& each : workload.parameters) {
      setting_names_.insert(each.name);
    }
    for (const protocol::tunable_info& each : workload.tunables) {
      if (std::ranges::any_of(chosen.variants,
                              [&](auto* variant) { return each.applies_to(variant->name); })) {
        setting_names_.insert(each.name);
      } else if (each.variant) {
        idle_tunables_[text::folded(each.name)] = *each.variant;
      }
    }
    for (const typed_name& name : entry.backends) {
      const protocol::backend_info* backend = find(plugins_.backends, name, "backend");
      chosen.backends.push_back(backend);
      if (backend != nullptr && given_.backends.empty() &&
          !std::ranges::contains(chosen_.backends, backend, &chosen_backend::backend)) {
        add_backend({}, *backend).on_request = true;
      }
      for (chosen_backend& each : chosen_.backends) {
        each.named |= each.backend == backend && !narrowed();
      }
    }
    chosen_.workloads.push_back(std::move(chosen));
  }

  const config::sweep_config& config_;
  const config::overrides& given_;
  const plugin_index& plugins_;
  selection chosen_;
  std::set<std::string> variant_names_;
  std::set<std::string> setting_names_;
  std::map<std::string, std::string> idle_tunables_;  ///< and the variant that has each
  double size_count_ = 0;
};

}  // namespace

void require_few_enough(double cases) {
  if (cases > config::max_cases) {
    throw bad_input(fmt::format(
        "the sweep has {:.0f} cases or more, and the limit is {}; use fewer sizes or values", cases,
        config::max_cases));
  }
}

std::vector<fs::path> plugin_dirs(const config::sweep_config& config,
                                  const config::overrides& given) {
  std::vector<fs::path> folders = given.plugin_dirs;
  folders.insert(folders.end(), config.plugin_dirs.begin(), config.plugin_dirs.end());
  return folders;
}

config::measure_options sweep_measure(const config::sweep_config& config,
                                      const config::overrides& given) {
  return overlay(overlay(config::default_measure_options(), config.measure), given.measure);
}

selection select_entries(const config::sweep_config& config, const config::overrides& given,
                         const plugin_index& plugins) {
  return selector(config, given, plugins).choose();
}

}  // namespace gpubench::sweep
