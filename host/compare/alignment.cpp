#include "compare/alignment.hpp"

#include <fmt/format.h>

#include <set>

namespace gpubench::compare {
namespace {

using results::case_key;
using results::setting_map;

/// A workload or a backend, and one of its settings.
using setting_name = std::pair<std::string, std::string>;
using values_by_setting = std::map<setting_name, std::set<json::scalar>>;

struct settings_seen {
  values_by_setting of_workloads;
  values_by_setting of_backends;
};

settings_seen settings_in(const std::vector<case_key>& keys) {
  settings_seen seen;
  for (const case_key& key : keys) {
    for (const auto& [name, value] : key.settings()) {
      seen.of_workloads[{key.problem.workload, name}].insert(value);
    }
    for (const auto& [name, value] : key.place.options) {
      seen.of_backends[{key.place.backend, name}].insert(value);
    }
  }
  return seen;
}

void drop_one_sided(setting_map& settings, const std::string& owner, const values_by_setting& own,
                    const values_by_setting& other) {
  std::erase_if(settings, [&](const auto& setting) {
    const setting_name name{owner, setting.first};
    return !other.contains(name) && own.at(name).size() == 1;
  });
}

/// The length of the folder, with its slash, that `path` shares with all the other full paths.
std::size_t shared_folder_length(std::string_view path, const std::set<json::scalar>& all) {
  std::string_view folder = path.substr(0, path.rfind('/') + 1);
  for (const json::scalar& each : all) {
    const std::string other = json::to_text(each);
    while (other.contains('/') && !other.starts_with(folder)) {
      folder.remove_suffix(1);
      folder = folder.substr(0, folder.rfind('/') + 1);
    }
  }
  return folder.size();
}

void align(case_key& key, const settings_seen& own, const settings_seen& other) {
  auto& [problem, implementation, place] = key;
  for (auto& [name, value] : problem.params) {
    const std::string path = json::to_text(value);
    if (problem.input_hashes.contains(name) && path.contains('/')) {
      value =
          path.substr(shared_folder_length(path, own.of_workloads.at({problem.workload, name})));
    }
  }
  drop_one_sided(problem.params, problem.workload, own.of_workloads, other.of_workloads);
  drop_one_sided(place.options, place.backend, own.of_backends, other.of_backends);
}

}  // namespace

void align_keys(std::vector<case_key>& before, std::vector<case_key>& after) {
  const settings_seen seen_before = settings_in(before);
  const settings_seen seen_after = settings_in(after);
  for (case_key& key : before) {
    align(key, seen_before, seen_after);
  }
  for (case_key& key : after) {
    align(key, seen_after, seen_before);
  }
}

std::vector<std::string> one_sided_settings(const case_key& before, const case_key& after) {
  std::vector<std::string> found;
  const auto note = [&](const char* side, const std::string& owner, const setting_map& own,
                        const setting_map& other) {
    for (const auto& [name, value] : own) {
      if (!other.contains(name)) {
        found.push_back(fmt::format("only the {} side of {} has {}={}; its cases pair without it",
                                    side, owner, name, json::to_text(value)));
      }
    }
  };
  if (before.problem.workload == after.problem.workload) {
    note("old", before.problem.workload, before.problem.params, after.settings());
    note("new", after.problem.workload, after.problem.params, before.settings());
  }
  if (before.place.backend == after.place.backend) {
    note("old", before.place.backend, before.place.options, after.place.options);
    note("new", after.place.backend, after.place.options, before.place.options);
  }
  return found;
}

}  // namespace gpubench::compare
