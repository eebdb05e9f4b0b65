// The JSON formats.
#include "analysis/fleet.hpp"
#include "base/json/reflect.hpp"
#include "base/text/terminal.hpp"
#include "formats/exports.hpp"
#include "formats/report_sections.hpp"

namespace gpubench::formats {
namespace {

json::object gbench_entry(const result_set& all, const entry& each) {
  const results::case_result& result = *each.result;
  const results::phase_time& time = *result.kernel_time();
  // Neither reader shows the label, so the name has to carry this mark.
  const std::string name = text::printable(text::joined(
      {all.sources[each.source].label, result.id, result.is_unverified() ? "unverified" : ""},
      "/"));
  json::object fields{{"name", name},
                      {"run_name", name},
                      {"run_type", "iteration"},
                      {"repetitions", 1},
                      {"repetition_index", 0},
                      {"threads", 1},
                      {"iterations", std::max<std::uint64_t>(time.samples * time.batch, 1)},
                      {"real_time", time.median_ns},
                      {"cpu_time", time.median_ns},
                      {"time_unit", "ns"}};
  for (const auto& [key, rate] : {std::pair{"items_per_second", result.items_per_s},
                                  {"bytes_per_second", result.bytes_per_s}}) {
    if (rate) {
      fields[key] = *rate;
    }
  }
  fields["label"] = text::joined(each.marks(), " ");
  return fields;
}

}  // namespace

std::string to_gbench(const result_set& all) {
  const auto machine = all.sources.empty() ? results::machine_record{} : all.sources[0].machine;
  json::array benchmarks;
  for (const entry& each : all.entries) {
    if (each.timed()) {
      benchmarks.push_back(gbench_entry(all, each));
    }
  }
  const json::object context{{"date", all.inputs[0].content->run.started},
                             {"host_name", machine.name},
                             {"num_cpus", machine.cores},
                             {"executable", "gpubench-host"},
                             {"json_schema_version", 1}};
  return json::write(json::object{{"context", context}, {"benchmarks", std::move(benchmarks)}}, 2) +
         '\n';
}

std::string to_json(const result_set& all) {
  json::object file{{"schema", "gpubench.report/1"}, {"warnings", json::to_value(caveats(all))}};
  const json::object fleet = json::to_value(inspect_fleet(all)).as_object();
  file.insert(fleet.begin(), fleet.end());
  json::array fastest;
  for (const analysis::size_series& series : find_series(all)) {
    const results::case_result& best = *fastest_of(series).result;
    fastest.push_back(json::object{{"machine", best.machine},
                                   {"id", best.id},
                                   {"kernel_ns", best.kernel_ns()},
                                   {"unverified", best.is_unverified()}});
  }
  file["fastest"] = all.is_crowded() ? json::array() : fastest;
  file["crossovers"] = all.is_crowded() ? json::array() : json::to_value(find_crossovers(all));
  return json::write(file, 2) + '\n';
}

std::string to_json(const history::history& found) {
  return json::write(json::to_value(found), 3) + '\n';
}

}  // namespace gpubench::formats
