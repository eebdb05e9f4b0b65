#include "analysis/sources.hpp"

#include <filesystem>
#include <set>
#include <unordered_set>

namespace gpubench::analysis {
namespace {

using devices_by_id = std::map<std::string_view, const results::device_record*>;

/// One machine's part of one file.
struct machine_part {
  results::machine_record machine;
  devices_by_id devices;
  std::vector<const case_result*> results;
};

/// What a source has taken in so far.
struct source_content {
  std::set<std::string_view> machines;
  devices_by_id devices;
  std::unordered_set<std::string_view> ids;
};

std::map<std::string_view, machine_part> by_machine(const results::document& file) {
  std::map<std::string_view, machine_part> parts;
  for (const results::device_record& device : file.devices) {
    parts[device.machine].machine.name = device.machine;
    parts[device.machine].devices.emplace(device.id, &device);
  }
  for (const results::machine_record& machine : file.machines) {
    parts[machine.name].machine = machine;
  }
  for (const case_result& result : file.results) {
    parts[result.machine].results.push_back(&result);
  }
  return parts;
}

bool continues(const source& ours, const source_content& known, const input& file,
               const machine_part& part) {
  const auto repeats = [&](const case_result* each) { return known.ids.contains(each->id); };
  const auto differs = [&](const auto& device) {
    const auto same_id = known.devices.find(device.first);
    return same_id != known.devices.end() && same_id->second->name != device.second->name;
  };
  return std::ranges::none_of(part.results, repeats) &&
         std::ranges::none_of(part.devices, differs) &&
         ours.machine.processor == part.machine.processor &&
         ours.machine.cores == part.machine.cores &&
         (ours.machine.name == part.machine.name ||
          ours.first_file->content->run.config == file.content->run.config);
}

/// A file goes by its stem, unless another source's file has the same.
std::string short_name(const input& file, const std::vector<source>& sources) {
  const auto stem = [](const input& each) { return std::filesystem::path(each.name).stem(); };
  const bool shared = std::ranges::any_of(sources, [&](const source& other) {
    return other.first_file != &file && stem(*other.first_file) == stem(file);
  });
  return shared ? file.name : stem(file).string();
}

void label(std::vector<source>& sources, const std::vector<source_content>& contents) {
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::size_t others = contents[i].machines.size() - 1;
    sources[i].label = sources[i].machine.name + (others > 0 ? '+' + std::to_string(others) : "");
    ++uses[sources[i].label];
  }
  for (source& each : sources) {
    if (uses[each.label] > 1) {
      each.label = text::joined(
          {uses.size() > 1 ? each.label : "", short_name(*each.first_file, sources)}, " ");
    }
  }
}

}  // namespace

void gather_sources(result_set& all) {
  std::vector<source_content> contents;
  all.entries.reserve(all.inputs.front().content->results.size());
  for (const input& file : all.inputs) {
    all.machines.append_range(file.content->machines);
    all.devices.append_range(file.content->devices);
    for (const auto& [name, part] : by_machine(*file.content)) {
      std::size_t i = 0;
      while (i < contents.size() && !continues(all.sources[i], contents[i], file, part)) {
        ++i;
      }
      if (i == contents.size()) {
        all.sources.push_back({.machine = part.machine, .first_file = &file});
        contents.emplace_back();
      }
      contents[i].machines.insert(name);
      contents[i].devices.insert(part.devices.begin(), part.devices.end());
      for (const case_result* result : part.results) {
        contents[i].ids.insert(result->id);
        all.entries.push_back({.result = result,
                               .device = part.devices.at(result->device),
                               .source = i,
                               .key = key_of(*result)});
      }
    }
  }
  if (all.sources.size() > 1) {
    label(all.sources, contents);
  }
}

}  // namespace gpubench::analysis
