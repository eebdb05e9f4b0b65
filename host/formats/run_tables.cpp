// What was run: machines, devices, statuses and tunables.
#include <fmt/format.h>

#include "base/json/reflect.hpp"
#include "base/text/units.hpp"
#include "formats/report_sections.hpp"
#include "results/flags.hpp"

namespace gpubench::formats {
namespace {

/// The machines that would have the same row.
using shared_rows = insertion_ordered_map<row, insertion_ordered_map<std::string, std::monostate>>;

std::vector<row> with_machines_first(const shared_rows& shared) {
  constexpr std::size_t most_named = 3;  // what a column has room for
  std::vector<row> rows = shared.keys();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const row& names = shared.values()[i].keys();
    const bool many = names.size() > most_named;
    rows[i].insert(rows[i].begin(),
                   many ? text::counted(names.size(), "machine") : text::joined(names));
  }
  return rows;
}

std::string kind_text(const results::device_record& device) {
  if (device.software) {
    return "software (runs on the CPU)";
  }
  if (device.kind == results::device_kind::cpu) {
    return device.reference ? "CPU, reference" : "CPU";
  }
  if (device.kind == results::device_kind::gpu) {
    return device.integrated ? "integrated GPU" : "GPU";
  }
  return name_of(device.kind);
}

/// With the case's parameters, so that a config repeats exactly this case.
std::string params_json(const results::case_result& result) {
  results::setting_map settings = result.params;
  settings.insert(result.tuning.begin(), result.tuning.end());
  return json::write(json::to_value(settings));
}

/// Empty for a result that needs no explaining.
std::string doubt_about(const results::case_result& result) {
  std::vector<std::string> doubts{result.reason.value_or("")};
  if (has_flag(result, results::flag::fresh_state)) {
    doubts.emplace_back(
        result.timed_on == results::data_state::unseen
            ? "a pass is quicker on inputs that it has seen, so each had new ones"
            : "later passes do not cost what a first one does, so each had its buffers restored");
  }
  if (has_flag(result, results::flag::emulated_f64)) {
    doubts.emplace_back("the device has no f64 arithmetic, so its driver emulates it");
  }
  if (result.shared_worker) {
    doubts.push_back("it crashed once, in a worker that had run " +
                     text::some_of(*result.shared_worker));
  }
  return text::joined(doubts, "; ");
}

}  // namespace

std::string status_counts_text(const result_set& all) {
  const std::string counts = counts_text(enumerators<results::case_status>(), all.entries,
                                         [](const entry& each) { return each.result->status; });
  return text::joined({text::counted(all.entries.size(), "case"), counts}, ": ");
}

std::vector<std::string> caveats(const result_set& all) {
  row incomplete;
  for (const analysis::input& file : all.inputs) {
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
  if (std::ranges::any_of(all.entries, [](const entry& each) {
        return results::has_flag(*each.result, results::flag::unoptimised);
      })) {
    found.emplace_back(
        "unoptimised: the plugin's CPU code was built without optimisation, so its time is too "
        "long and speed-ups over it are false. Rebuild with -O2, or -DCMAKE_BUILD_TYPE=Release.");
  }
  return found;
}

section machine_section(const result_set& all) {
  shared_rows rows;
  for (const results::machine_record& each : all.machines) {
    const auto memory =
        each.memory_bytes > 0 ? text::bytes(static_cast<double>(each.memory_bytes)) : "";
    const row cells{each.processor, std::to_string(each.cores), memory, each.os,
                    each.governor.value_or("")};
    rows[cells].index_of(each.name);
  }
  return {
      "Machines",
      {{{"machine"}, {"processor"}, numeric("cores"), numeric("memory"), {"system"}, {"governor"}},
       with_machines_first(rows)}};
}

section device_section(const result_set& all) {
  shared_rows rows;
  for (const results::device_record& each : all.devices) {
    const row cells{each.id, each.name, kind_text(each), each.driver};
    rows[cells].index_of(all.machines.size() > 1 ? each.machine : "");
  }
  return {"Devices",
          {{{"machine"}, {"device"}, {"name"}, {"kind"}, {"driver"}}, with_machines_first(rows)}};
}

section_list status_sections(const result_set& all) {
  const table empty{.columns = {{"status"}, {"where"}, {"case"}, {"reason"}}};
  section doubtful{.title = "Timed, with a caution", .table = empty};
  section failed{.title = "Failed", .table = empty};
  section unsupported{.title = "Unsupported", .table = empty, .folded = true};
  for (const entry& each : all.entries) {
    if (const results::case_result& result = *each.result; !each.timed()) {
      const bool fails = is_failure(result.status);
      (fails ? failed : unsupported)
          .table.rows.push_back({fails ? name_of(result.status) : "",
                                 all.sources[each.source].label, result.id,
                                 result.reason.value_or("")});
    } else if (const std::string doubt = doubt_about(result); !doubt.empty()) {
      doubtful.table.rows.push_back(
          {name_of(result.status), all.sources[each.source].label, result.id, doubt});
    }
  }
  return {unsupported, doubtful, failed};
}

section tuning_section(const result_set& all) {
  section part{"Tunables chosen",
               {{{"workload"}, {"variant"}, numeric("size"), {"device"}, {"for a config"}}}};
  for (const entry& each : all.entries) {
    const results::case_result& result = *each.result;
    if (each.timed() && has_flag(result, results::flag::tuned) && !result.tuning.empty()) {
      part.table.rows.push_back({workload_text(each), each.label.variant, text::size(result.size),
                                 each.label.place, "\"params\": " + params_json(result)});
    }
  }
  return part;
}

}  // namespace gpubench::formats
