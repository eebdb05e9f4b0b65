#include "compare/ab/sides.hpp"

#include <fmt/format.h>

#include "base/insertion_ordered_map.hpp"
#include "compare/alignment.hpp"
#include "config/read.hpp"
#include "sweep/discovery.hpp"

namespace gpubench::ab {
namespace {

using sweep::sweep_case;

void apply(const config::typed_setting& setting, config::overrides& given) {
  if (setting.values.size() != 1) {
    throw bad_input(setting.place + ": a side takes one value for each key");
  }
  const json::value typed(setting.values[0]);
  const auto value = config::node::on_command_line(typed, setting.place);
  const std::string key = text::folded(setting.name);
  const std::map<std::string, std::vector<config::typed_name>*> lists{
      {"variant", &given.variants},
      {"backend", &given.backends},
      {"device", &given.devices},
      {"workload", &given.workloads}};
  if (lists.contains(key)) {
    *lists.at(key) = {value.name()};
  } else if (key == "memory") {
    given.memory = config::read_memory_modes(value);
  } else if (key == "cache") {
    given.measure.cache = std::vector{value.choice<results::cache_mode>("cache mode")};
  } else {
    given.params.push_back(setting);  // it comes last, so it overrides --param
  }
}

/// The case less what the selectors set.
results::case_key pairing_key(const sweep_case& subject, const selector_values& selected) {
  results::case_key key = subject.key;
  auto& [problem, implementation, place] = key;
  const auto differs = [&](const std::string& name) {
    return selected.contains(text::folded(name));
  };
  for (results::setting_map* each : {&problem.params, &implementation.tunables, &place.options}) {
    std::erase_if(*each, [&](const auto& setting) { return differs(setting.first); });
  }
  problem.workload = differs("workload") ? "" : problem.workload;
  place.memory = differs("memory") ? results::memory_mode{} : place.memory;
  place.cache = differs("cache") ? results::cache_mode{} : place.cache;
  if (differs("variant")) {
    implementation = {};  // the other variant may lack these tunables
  }
  // A backend's options, and its memory modes, mean nothing on another backend.
  if (differs("backend") || differs("device")) {
    place = {.cache = place.cache, .warmup = place.warmup, .samples = place.samples};
  }
  return key;
}

/// Among several, those on one card in one memory mode go together.
bool correspond(const sweep_case& a, const sweep_case& b) {
  const bool one_card = a.device->id == b.device->id ||
                        (a.device->info.uuid && a.device->info.uuid == b.device->info.uuid);
  return one_card && a.key.place.memory == b.key.place.memory;
}

void pair_group(const std::array<std::vector<const sweep_case*>, 2>& group,
                std::vector<case_pair>& pairs) {
  const auto& [as, bs] = group;
  if (as.size() <= 1 || bs.size() <= 1) {
    for (const sweep_case* a : as.empty() ? std::vector<const sweep_case*>{nullptr} : as) {
      for (const sweep_case* b : bs.empty() ? std::vector<const sweep_case*>{nullptr} : bs) {
        pairs.push_back({a, b});
      }
    }
    return;
  }
  for (const sweep_case* a : as) {
    const auto matches = [&](const sweep_case* b) { return correspond(*a, *b); };
    if (as.size() != bs.size() || std::ranges::count_if(bs, matches) != 1) {
      throw bad_input(
          fmt::format("{} could be compared with {} cases of the other side; name one device "
                      "and one value of each setting on a side",
                      a->key.id(), bs.size()));
    }
    pairs.push_back({a, *std::ranges::find_if(bs, matches)});
  }
}

}  // namespace

side::side(const side_request& request, const config::sweep_config& config,
           config::overrides given) {
  for (const config::typed_setting& setting : request.selector) {
    apply(setting, given);
    selected[text::folded(setting.name)] = text::folded(setting.values[0]);
  }
  if (request.folder) {
    given.plugin_dirs.insert(given.plugin_dirs.begin(), *request.folder);
  }
  plugins = sweep::find_plugins(config, given);
  if (request.folder) {
    const auto is_inside = [&](const auto& each) {
      return each.path == *request.folder ||
             std::filesystem::path(each.path).parent_path() == *request.folder;
    };
    if (const auto broken = std::ranges::find_if(plugins.rejected, is_inside);
        broken != plugins.rejected.end()) {
      throw std::runtime_error(
          fmt::format("{} does not load, so its side cannot be compared", broken->path));
    }
    if (std::ranges::any_of(plugins.workloads, is_inside)) {
      std::erase_if(plugins.workloads, std::not_fn(is_inside));
      for (protocol::workload_info& each : plugins.workloads) {
        each.installed = false;
      }
    } else if (std::ranges::none_of(plugins.backends, is_inside)) {
      throw bad_input(fmt::format("{} holds no plugin", request.folder->string()));
    }
  }
  list = sweep::list_cases(config, given, plugins);
}

std::vector<case_pair> pair_cases(const side& a, const side& b) {
  selector_values selected = a.selected;
  selected.insert(b.selected.begin(), b.selected.end());
  const std::array lists{&a.list.cases, &b.list.cases};
  std::array<std::vector<results::case_key>, 2> keys;
  for (const std::size_t which : {0, 1}) {
    for (const sweep_case& each : *lists[which]) {
      keys[which].push_back(pairing_key(each, selected));
    }
  }
  compare::align_keys(keys[0], keys[1]);
  insertion_ordered_map<results::case_key, std::array<std::vector<const sweep_case*>, 2>> groups;
  for (const std::size_t which : {0, 1}) {
    for (std::size_t i = 0; i < keys[which].size(); ++i) {
      groups[keys[which][i].across_builds()][which].push_back(&(*lists[which])[i]);
    }
  }
  std::vector<case_pair> pairs;
  for (const auto& group : groups.values()) {
    pair_group(group, pairs);
  }
  // A case that has none of the settings in which the sides differ would be compared with itself.
  if (a.selected != b.selected) {
    std::erase_if(pairs, [](const case_pair& pair) {
      return pair[0] != nullptr && pair[1] != nullptr && pair[0]->key.id() == pair[1]->key.id() &&
             pair[0]->workload->path == pair[1]->workload->path &&
             pair[0]->device->backend->path == pair[1]->device->backend->path;
    });
  }
  return pairs;
}

}  // namespace gpubench::ab
