#include "formats/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/labels.hpp"
#include "base/json/reflect.hpp"
#include "base/text/units.hpp"
#include "results/flags.hpp"

namespace gpubench::report {
namespace {

using row = std::vector<std::string>;

/// Gathers the machines that would have the same row, in the order of first appearance.
class shared_rows {
 public:
  void add(const std::string& machine, row cells) {
    const auto [place, added] = index_.emplace(cells, rows_.size());
    if (added) {
      rows_.emplace_back(std::move(cells), row{});
    }
    row& machines = rows_[place->second].second;
    if (std::ranges::find(machines, machine) == machines.end()) {
      machines.push_back(machine);
    }
  }

  [[nodiscard]] std::vector<row> with_machines_first() const {
    std::vector<row> all;
    for (const auto& [cells, machines] : rows_) {
      all.push_back({machines.size() > 3 ? text::counted(machines.size(), "machine")
                                         : text::joined(machines)});
      all.back().insert(all.back().end(), cells.begin(), cells.end());
    }
    return all;
  }

 private:
  std::map<row, std::size_t> index_;
  std::vector<std::pair<row, row>> rows_;
};

std::string bytes_text(std::uint64_t count) {
  return count > 0 ? text::bytes(static_cast<double>(count)) : "";
}

/// With the case's parameters, so that a config repeats exactly this case.
std::string params_json(const results::case_result& result) {
  results::setting_map settings = result.params;
  settings.insert(result.tuning.begin(), result.tuning.end());
  return json::write(json::to_value(settings));
}

section untimed_section(const result_set& all, const char* title, bool failures) {
  section part{title, {{{"status"}, {"where"}, {"case"}, {"reason"}}}};
  for (const entry& each : all.entries) {
    const results::case_result& result = *each.result;
    if (!each.timed() && results::is_failure(result.status) == failures) {
      part.table.rows.push_back({failures ? name_of(result.status) : "",
                                 all.sources[each.source].label, result.id,
                                 result.reason.value_or("")});
    }
  }
  return part;
}

}  // namespace

std::string tally_text(const result_set& all) {
  std::map<results::case_status, std::size_t> counts;
  for (const entry& each : all.entries) {
    ++counts[each.result->status];
  }
  row parts;
  for (const auto& [status, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, name_of(status)));
  }
  return text::joined({text::counted(all.entries.size(), "case"), text::joined(parts)}, ": ");
}

std::vector<std::string> caveats(const result_set& all) {
  row incomplete;
  for (const input& file : all.inputs) {
    if (!file.content->run.complete) {
      incomplete.push_back(file.name);
    }
  }
  row found;
  if (!incomplete.empty()) {
    found.push_back(
        fmt::format("Incomplete: cases or rounds are missing from {}.", text::some_of(incomplete)));
  }
  if (all.inputs.size() == 1 && all.inputs[0].content->run.shard) {
    const results::shard_part& shard = *all.inputs[0].content->run.shard;
    found.push_back(fmt::format("This is only shard {}/{} of a sweep.", shard.index, shard.count));
  }
  return found;
}

section machine_section(const result_set& all) {
  constexpr auto right = text::align::right;
  shared_rows rows;
  for (const input& file : all.inputs) {
    for (const results::machine_record& each : file.content->machines) {
      rows.add(each.name, {each.processor, std::to_string(each.cores),
                           bytes_text(each.memory_bytes), each.os, each.governor.value_or("")});
    }
  }
  return {
      "Machines",
      {{{"machine"}, {"processor"}, {"cores", right}, {"memory", right}, {"system"}, {"governor"}},
       rows.with_machines_first()}};
}

section device_section(const result_set& all) {
  shared_rows rows;
  const bool several = all.inputs.size() > 1 || all.inputs[0].content->machines.size() > 1;
  for (const input& file : all.inputs) {
    for (const results::device_record& each : file.content->devices) {
      rows.add(several ? each.machine : "", {each.id, each.name, kind_text(each), each.driver});
    }
  }
  return {"Devices",
          {{{"machine"}, {"device"}, {"name"}, {"kind"}, {"driver"}}, rows.with_machines_first()}};
}

section failure_section(const result_set& all) { return untimed_section(all, "Failed", true); }

section unsupported_section(const result_set& all) {
  section part = untimed_section(all, "Unsupported", false);
  part.folded = true;
  return part;
}

section tuning_section(const result_set& all) {
  section part{
      "Tunables chosen",
      {{{"workload"}, {"variant"}, {"size", text::align::right}, {"device"}, {"for a config"}}}};
  for (const entry& each : all.entries) {
    const results::case_result& result = *each.result;
    if (each.timed() && has_flag(result, results::flag::tuned) && !result.tuning.empty()) {
      part.table.rows.push_back({text::joined({result.workload, problem_text(result)}, " "),
                                 result.variant, text::size(result.size), all.place_of(each),
                                 "\"params\": " + params_json(result)});
    }
  }
  return part;
}

}  // namespace gpubench::report
