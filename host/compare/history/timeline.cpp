#include "compare/history/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/insertion_ordered_map.hpp"
#include "base/text/names.hpp"
#include "results/case_key.hpp"
#include "results/file.hpp"

namespace gpubench::history {
namespace {

using results::named_document;
using machine_names = std::map<std::string_view, std::string>;

/// A link such as latest.json would count one run twice, and so understate the noise.
void add_runs(const std::vector<named_document>& files, timeline& line) {
  std::vector<const named_document*> ordered;
  ordered.reserve(files.size());
  for (const named_document& file : files) {
    ordered.push_back(&file);
  }
  std::ranges::stable_sort(
      ordered, {}, [](const auto* file) { return std::string_view(file->content.run.started); });
  const auto outline = [](const results::document& file) {
    const auto timed = std::ranges::find_if(file.results, &results::case_result::kernel_time);
    return std::tuple(std::tie(file.run.started, file.run.duration_s),
                      timed != file.results.end() ? timed->kernel_ns() : 0);
  };
  std::vector<std::string> copies;
  std::vector<std::string> incomplete;
  for (const named_document* file : ordered) {
    if (std::ranges::any_of(line.runs, [&](const named_document* other) {
          return outline(other->content) == outline(file->content) &&
                 to_text(other->content) == to_text(file->content);
        })) {
      copies.push_back(file->name);
      continue;
    }
    line.runs.push_back(file);
    if (!file->content.run.complete || file->content.run.shard) {
      incomplete.push_back(file->name);
    }
  }
  if (!copies.empty()) {
    line.warnings.push_back(
        fmt::format("Left out as copies of other runs: {}.", text::some_of(copies)));
  }
  if (!incomplete.empty()) {
    line.warnings.push_back(fmt::format("Only part of a sweep: {}.", text::some_of(incomplete)));
  }
}

/// Hosted CI gives each job a new host name. Machines that were alone in their only run therefore
/// go by their processor, where several have the same.
machine_names pooled_machines(timeline& line) {
  std::map<std::string_view, int> runs_on;
  for (const named_document* file : line.runs) {
    for (const results::machine_record& machine : file->content.machines) {
      ++runs_on[machine.name];
    }
  }
  std::map<std::string, std::vector<std::string_view>> pools;
  for (const named_document* file : line.runs) {
    if (const auto& machines = file->content.machines;
        machines.size() == 1 && runs_on[machines[0].name] == 1) {
      pools[fmt::format("{} with {}", machines[0].processor,
                        text::counted(machines[0].cores, "core"))]
          .push_back(machines[0].name);
    }
  }
  machine_names names;
  for (const auto& [pool, members] : pools) {
    if (members.size() > 1) {
      line.warnings.push_back(fmt::format("{} machines that ran once each are taken as one: {}.",
                                          members.size(), pool));
      for (const std::string_view member : members) {
        names[member] = pool;
      }
    }
  }
  return names;
}

}  // namespace

timeline make_timeline(const std::vector<named_document>& files) {
  timeline line;
  add_runs(files, line);
  const machine_names pooled = pooled_machines(line);
  insertion_ordered_map<std::pair<std::string, std::string>, std::vector<sighting>> tracks;
  for (std::size_t run = 0; run < line.runs.size(); ++run) {
    const results::document& file = line.runs[run]->content;
    std::map<std::pair<std::string_view, std::string_view>, sighting> places;
    for (const results::device_record& device : file.devices) {
      const auto machine =
          std::ranges::find(file.machines, device.machine, &results::machine_record::name);
      places[{device.machine, device.id}] = {
          .run = run,
          .device = &device,
          .machine = machine != file.machines.end() ? &*machine : nullptr};
    }
    for (const results::case_result& result : file.results) {
      // The key's id has neither the build nor the device's name, which a driver update changes,
      // and it is the same whether or not a file tells tunables from parameters, as 1.0 did not.
      const auto pool = pooled.find(result.machine);
      std::vector<sighting>& seen =
          tracks[{key_of(result).id(), pool != pooled.end() ? pool->second : result.machine}];
      if (seen.empty() || seen.back().run != run) {
        seen.emplace_back(places.at({result.machine, result.device})).result = &result;
      }
    }
  }
  for (std::size_t i = 0; const auto& [id, machine] : tracks.keys()) {
    line.tracks.push_back({id, machine, tracks.values()[i++]});
  }
  return line;
}

}  // namespace gpubench::history
