#include "compare/pairing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <set>

#include "base/insertion_ordered_map.hpp"
#include "compare/alignment.hpp"
#include "results/device_model.hpp"
#include "results/flags.hpp"

namespace gpubench::compare {
namespace {

using two_names = std::pair<std::string_view, std::string_view>;
using models_by_backend = std::map<std::string_view, std::set<std::string>>;

std::vector<device_result> with_devices(const results::document& run, models_by_backend& models) {
  std::map<two_names, const results::device_record*> devices;
  for (const results::device_record& device : run.devices) {
    devices.insert({{device.machine, device.id}, &device});
  }
  std::vector<device_result> found;
  for (const results::case_result& result : run.results) {
    found.push_back({&result, devices.at({result.machine, result.device})});
    models[result.backend].insert(results::device_model(found.back().device->name));
  }
  return found;
}

std::vector<results::case_key> keys_of(const results::document& run) {
  std::vector<results::case_key> keys(run.results.size());
  std::ranges::transform(run.results, keys.begin(), results::key_of);
  return keys;
}

/// The results of one case on one model.
struct group {
  std::list<device_result> before;
  std::list<device_result> after;
};

/// Ever looser ways to tell that two results come from one device. The machine comes first, since
/// AMD's and Intel's UUIDs repeat from one to the next.
BOOST_DEFINE_ENUM_CLASS(match_by, machine_and_uuid, machine_and_id, machine, uuid, model)

/// Empty text matches nothing.
std::string identity(const results::device_record& device, match_by rule) {
  switch (rule) {
    case match_by::machine_and_uuid:
      return device.uuid ? device.machine + '\n' + *device.uuid : "";
    case match_by::machine_and_id:
      return device.machine + '\n' + device.id;
    case match_by::machine:
      return device.machine;
    case match_by::uuid:
      return device.uuid.value_or("");
    case match_by::model:
      break;
  }
  return "any";
}

void pair_group(group unpaired, std::vector<pairing>& pairs) {
  const bool twins = unpaired.before.size() > 1 || unpaired.after.size() > 1;
  for (const match_by rule : enumerators<match_by>()) {
    std::multimap<std::string, std::list<device_result>::iterator> waiting;
    for (auto after = unpaired.after.begin(); after != unpaired.after.end(); ++after) {
      waiting.emplace(identity(*after->device, rule), after);
    }
    waiting.erase("");
    unpaired.before.remove_if([&](const device_result& before) {
      const auto match = waiting.extract(identity(*before.device, rule));
      if (match) {
        pairs.push_back({.before = before, .after = *match.mapped(), .has_twins = twins});
        unpaired.after.erase(match.mapped());
      }
      return !match.empty();
    });
  }
  for (const device_result& before : unpaired.before) {
    pairs.push_back({.before = before, .has_twins = twins});
  }
  for (const device_result& after : unpaired.after) {
    pairs.push_back({.after = after, .has_twins = twins});
  }
}

std::map<std::string_view, std::string> describe_machines(const results::document& run) {
  std::map<std::string_view, std::string> described;
  for (const results::machine_record& each : run.machines) {
    described[each.name] =
        fmt::format("{} ({}, {} cores, {}{}{})", each.name, each.processor, each.cores, each.os,
                    each.governor ? ", " : "", each.governor.value_or(""));
  }
  return described;
}

}  // namespace

std::vector<pairing> pair_results(const results::document& old_run,
                                  const results::document& new_run) {
  models_by_backend old_models;
  models_by_backend new_models;
  const auto before = with_devices(old_run, old_models);
  const auto after = with_devices(new_run, new_models);

  std::vector<results::case_key> old_keys = keys_of(old_run);
  std::vector<results::case_key> new_keys = keys_of(new_run);
  align_keys(old_keys, new_keys);

  insertion_ordered_map<std::pair<std::string, std::string>, group> groups;
  const auto group_of = [&](const device_result& each, const results::case_key& key) -> group& {
    const std::string_view backend = each.result->backend;
    const bool one_each = old_models[backend].size() == 1 && new_models[backend].size() == 1;
    // By the key's name, since a file of version 1.0 cannot always tell tunables from parameters.
    return groups[{key.name(), one_each ? "" : results::device_model(each.device->name)}];
  };
  for (std::size_t i = 0; i < before.size(); ++i) {
    group_of(before[i], old_keys[i]).before.push_back(before[i]);
  }
  for (std::size_t i = 0; i < after.size(); ++i) {
    group_of(after[i], new_keys[i]).after.push_back(after[i]);
  }
  std::vector<pairing> pairs;
  for (const group& members : groups.values()) {
    pair_group(members, pairs);
  }
  return pairs;
}

std::vector<std::string> differences(const results::document& old_run,
                                     const results::document& new_run,
                                     const std::vector<pairing>& pairs) {
  std::vector<std::string> found;
  std::set<std::string> told;
  const auto note = [&](const std::string& what, const auto& before, const auto& after) {
    if (before != after && told.insert(what).second) {
      found.push_back(fmt::format("{} differs: {} before, {} now", what, before, after));
    }
  };
  auto old_machines = describe_machines(old_run);
  auto new_machines = describe_machines(new_run);
  note("gpubench's version", old_run.run.version, new_run.run.version);
  for (const auto& [before, after, twins] : pairs) {
    if (before.result == nullptr || after.result == nullptr) {
      continue;
    }
    const results::case_result& was = *before.result;
    const results::case_result& is = *after.result;
    for (const std::string& sentence : one_sided_settings(key_of(was), key_of(is))) {
      if (told.insert(sentence).second) {
        found.push_back(sentence);
      }
    }
    note("the machine", old_machines[was.machine], new_machines[is.machine]);
    note("the device on " + is.backend, before.device->name, after.device->name);
    note("the driver on " + is.backend, before.device->driver, after.device->driver);
    note("the workload revision of " + is.workload, was.revision, is.revision);
    if (has_looser_tolerance(was, is) || has_looser_tolerance(is, was)) {
      note("the tolerance of " + is.workload, fmt::format("{:.2g}", *was.tolerance()),
           fmt::format("{:.2g}", *is.tolerance()));
    }
    if (has_flag(was, results::flag::fresh_state) != has_flag(is, results::flag::fresh_state) &&
        was.timed_on && is.timed_on) {
      note("the data that " + is.case_ + " was timed on", name_of(*was.timed_on),
           name_of(*is.timed_on));
    }
    for (const auto& [parameter, hash] : is.input_hashes) {
      if (const auto old_hash = was.input_hashes.find(parameter);
          old_hash != was.input_hashes.end()) {
        note(fmt::format("the input file '{}' of {}", parameter, is.workload), old_hash->second,
             hash);
      }
    }
  }
  return found;
}

}  // namespace gpubench::compare
