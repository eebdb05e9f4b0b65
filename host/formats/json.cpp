// The two JSON formats.
#include <algorithm>

#include "analysis/labels.hpp"
#include "base/json/reflect.hpp"
#include "base/text/terminal.hpp"
#include "formats/answers.hpp"
#include "formats/exports.hpp"
#include "formats/fleet.hpp"
#include "formats/overview.hpp"

namespace gpubench::report {
namespace {

struct gbench_context {
  std::string date;
  std::string host_name;
  std::uint64_t num_cpus = 0;
  std::string executable = "gpubench-host";
  int json_schema_version = 1;
};
GB_JSON_FIELDS(gbench_context, date, host_name, num_cpus, executable, json_schema_version)

struct gbench_entry {
  std::string name;
  std::string run_name;
  std::uint64_t iterations = 0;
  double real_time = 0;
  double cpu_time = 0;
  json::omittable<double> items_per_second;
  json::omittable<double> bytes_per_second;
  std::string label;
  std::string time_unit = "ns";
  std::string run_type = "iteration";
  int repetitions = 1;
  int repetition_index = 0;
  int threads = 1;
};
GB_JSON_FIELDS(gbench_entry, name, run_name, run_type, repetitions, repetition_index, threads,
               iterations, real_time, cpu_time, time_unit, items_per_second, bytes_per_second,
               label)

struct gbench_file {
  gbench_context context;
  std::vector<gbench_entry> benchmarks;
};
GB_JSON_FIELDS(gbench_file, context, benchmarks)

struct fastest_record {
  std::string machine;
  std::string id;
  double kernel_ns = 0;
  bool unverified = false;
};
GB_JSON_FIELDS(fastest_record, machine, id, kernel_ns, unverified)

struct findings_file : fleet {
  std::string schema = "gpubench.report/1";
  std::vector<std::string> warnings;
  std::vector<fastest_record> fastest;
  std::vector<crossover> crossovers;
};
GB_JSON_FIELDS(findings_file, schema, warnings, nodes, cards_judged, slow_cards, short_nodes,
               fastest, crossovers)

}  // namespace

std::string to_gbench(const result_set& all) {
  gbench_file file{{all.inputs[0].content->run.started}};
  if (!all.sources.empty()) {
    file.context.host_name = all.sources[0].machine.name;
    file.context.num_cpus = all.sources[0].machine.cores;
  }
  for (const entry& each : all.entries) {
    const results::case_result& result = *each.result;
    if (const results::phase_time* time = result.kernel_time()) {
      // Neither reader shows the label, so the name has to carry this mark.
      const bool unverified = result.is_unverified();
      const std::string name = text::printable(text::joined(
          {all.sources[each.source].label, result.id, unverified ? "unverified" : ""}, "/"));
      file.benchmarks.push_back({name, name,
                                 std::max<std::uint64_t>(time->samples * time->batch, 1),
                                 time->median_ns, time->median_ns, result.items_per_s,
                                 result.bytes_per_s, text::joined(marks_of(each), " ")});
    }
  }
  return json::write(json::to_value(file), 2) + '\n';
}

std::string to_json(const result_set& all) {
  findings_file file{inspect_fleet(all)};
  file.warnings = caveats(all);
  if (!all.is_crowded()) {
    for (const entry* best : find_fastest(all)) {
      const results::case_result& result = *best->result;
      file.fastest.push_back(
          {result.machine, result.id, result.kernel_ns(), result.is_unverified()});
    }
    file.crossovers = find_crossovers(all);
  }
  return json::write(json::to_value(file), 2) + '\n';
}

}  // namespace gpubench::report
