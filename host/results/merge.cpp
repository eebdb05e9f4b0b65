#include "results/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text/names.hpp"

namespace gpubench::results {
namespace {

using messages = std::vector<std::string>;
using machine_and_id = std::pair<std::string_view, std::string_view>;
using file_by_index = std::map<std::uint64_t, std::string_view>;

/// "1,4-7": as sbatch --array takes them.
std::string missing_indices(const file_by_index& present, std::uint64_t count) {
  messages ranges;
  std::uint64_t next = 0;
  const auto skip_to = [&](std::uint64_t end) {
    if (next < end) {
      ranges.push_back(next + 1 == end ? fmt::to_string(next)
                                       : fmt::format("{}-{}", next, end - 1));
    }
    next = end + 1;
  };
  for (const auto& [index, file] : present) {
    skip_to(index);
  }
  skip_to(count);
  return fmt::to_string(fmt::join(ranges, ","));
}

void check_shards(const std::vector<named_document>& parts, messages& clashes, messages& gaps) {
  const named_document* first = nullptr;
  file_by_index present;
  for (const named_document& part : parts) {
    const run_record& run = part.content.run;
    if (!run.shard) {
      continue;
    }
    first = first != nullptr ? first : &part;
    const auto [index, count] = *run.shard;
    if (index >= count) {
      clashes.push_back(fmt::format("{} claims to be shard {}/{}", part.name, index, count));
    } else if (count != first->content.run.shard->count) {
      clashes.push_back(fmt::format("{} is one of {} shards, but {} is one of {}", first->name,
                                    first->content.run.shard->count, part.name, count));
    } else if (run.config != first->content.run.config) {
      clashes.push_back(
          fmt::format("{} and {} are shards of different sweeps: their run.config differs",
                      first->name, part.name));
    } else if (const auto [other, added] = present.emplace(index, part.name); !added) {
      clashes.push_back(
          fmt::format("{} and {} are both shard {}/{}", other->second, part.name, index, count));
    }
  }
  if (first != nullptr && present.size() < first->content.run.shard->count) {
    const std::uint64_t count = first->content.run.shard->count;
    gaps.push_back(fmt::format("missing shard{} {} of {}", count - present.size() > 1 ? "s" : "",
                               missing_indices(present, count), count));
  }
}

void check_keys(const std::vector<named_document>& parts, messages& clashes) {
  std::map<machine_and_id, std::string_view> holders;
  std::map<machine_and_id, std::string_view> models;
  for (const named_document& part : parts) {
    for (const device_record& device : part.content.devices) {
      const std::string_view model =
          models.insert({{device.machine, device.id}, device.name}).first->second;
      if (model != device.name) {
        clashes.push_back(fmt::format("{} on {} is '{}' in {}, but '{}' in an earlier file",
                                      device.id, device.machine, device.name, part.name, model));
      }
    }
    for (const case_result& result : part.content.results) {
      if (const auto [other, added] = holders.insert({{result.machine, result.id}, part.name});
          !added) {
        clashes.push_back(fmt::format("{} on {} is in both {} and {}", result.id, result.machine,
                                      other->second, part.name));
      }
    }
  }
}

void refuse(messages clashes) {
  constexpr std::size_t most_shown = 10;
  const std::size_t count = clashes.size();
  clashes.resize(std::min(count, most_shown));
  throw bad_input(
      fmt::format("the files clash, so nothing was merged:\n{}{}\nleave one file of each pair out, "
                  "or set runs side by side with `report`",
                  fmt::join(clashes, "\n"),
                  count > most_shown ? fmt::format("\nand {} more", count - most_shown) : ""));
}

void add_plugins(merged& whole, const named_document& part) {
  std::vector<plugin_record>& known = whole.content.plugins;
  for (const plugin_record& plugin : part.content.plugins) {
    if (std::ranges::contains(known, plugin)) {
      continue;
    }
    if (std::ranges::contains(known, plugin.name, &plugin_record::name)) {
      whole.notes.push_back(
          fmt::format("{} used another build of the plugin {}", part.name, plugin.name));
    }
    known.push_back(plugin);
  }
}

/// The label or the commit that the parts agree on, as far as they have one.
json::omittable<std::string> agreed(const std::vector<named_document>& parts,
                                    json::omittable<std::string> run_record::* field,
                                    std::string_view what, messages& notes) {
  std::set<std::string> values;
  for (const named_document& part : parts) {
    if (const auto& value = part.content.run.*field) {
      values.insert(*value);
    }
  }
  if (values.size() > 1) {
    notes.push_back(fmt::format("the files differ in their {} ({}), so the merged file has none",
                                what, text::some_of({values.begin(), values.end()})));
  }
  return values.size() == 1 ? json::omittable<std::string>(*values.begin()) : std::nullopt;
}

bool share_a_measurement(const document& whole, const document& part) {
  const auto timed = std::ranges::find_if(part.results, &case_result::kernel_time);
  return timed != part.results.end() && std::ranges::any_of(whole.results, [&](const auto& each) {
           return each.id == timed->id && each.kernel_time() != nullptr &&
                  each.kernel_time()->rounds_ns == timed->kernel_time()->rounds_ns;
         });
}

}  // namespace

bool is_merge(const document& file, const std::vector<named_document>& parts) {
  const auto went_into_it = [&](const named_document& part) {
    // A file that holds no more than one whole run is a copy of that run.
    return (part.content.run.shard || part.content.results.size() < file.results.size()) &&
           share_a_measurement(file, part.content);
  };
  return !file.run.shard && (file.run.merged_files || file.machines.size() > 1 ||
                             std::ranges::any_of(parts, went_into_it));
}

merged merge(std::vector<named_document> parts) {
  merged whole;
  messages clashes;
  check_shards(parts, clashes, whole.gaps);
  check_keys(parts, clashes);
  if (!clashes.empty()) {
    refuse(std::move(clashes));
  }

  run_record& run = whole.content.run = parts.front().content.run;
  std::set<std::string> machines;
  std::set<std::pair<std::string, std::string>> devices;
  std::size_t other_configs = 0;
  for (named_document& part : parts) {
    document& content = part.content;
    if (!content.run.complete) {
      whole.gaps.push_back(part.name + " is incomplete");
    }
    other_configs += content.run.config != run.config ? 1 : 0;
    run.started = std::min(run.started, content.run.started);
    run.duration_s = std::max(run.duration_s, content.run.duration_s);
    add_plugins(whole, part);
    std::ranges::copy_if(content.machines, std::back_inserter(whole.content.machines),
                         [&](const auto& each) { return machines.insert(each.name).second; });
    std::ranges::copy_if(
        content.devices, std::back_inserter(whole.content.devices),
        [&](const auto& each) { return devices.emplace(each.machine, each.id).second; });
    std::ranges::move(content.results, std::back_inserter(whole.content.results));
  }
  if (other_configs > 0) {
    whole.notes.push_back(
        fmt::format("{} of the files ran another config than {}, whose config is the one recorded",
                    other_configs, parts.front().name));
  }
  run.shard.reset();
  run.label = agreed(parts, &run_record::label, "label", whole.notes);
  run.commit = agreed(parts, &run_record::commit, "commit", whole.notes);
  run.merged_files = parts.size();
  run.complete = whole.gaps.empty();
  return whole;
}

}  // namespace gpubench::results
