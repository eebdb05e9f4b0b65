// The data of a report's page.
#include <fmt/format.h>

#include "base/json/reflect.hpp"
#include "base/text/units.hpp"
#include "cases.js.h"
#include "formats/exports.hpp"
#include "formats/html/page.hpp"
#include "formats/report_sections.hpp"
#include "main.js.h"
#include "plots.js.h"
#include "roofline.js.h"

namespace gpubench::formats {
namespace {

using json::to_value;

/// What the page calls the phases that it charts.
const std::map<phase_kind, std::string> phase_titles{{phase_kind::kernel, "kernel alone"},
                                                     {phase_kind::total, "with transfers"}};

/// The table of cases by column, dictionary-encoded: each text once, and for each case its index.
json::array case_table(const result_set& all) {
  std::vector<insertion_ordered_map<std::string, std::optional<double>>> values(
      case_columns.size());
  std::vector<json::array> indices(case_columns.size());
  for (const entry& each : all.entries) {
    for (std::size_t i = 0; const cell& shown : case_cells(each)) {
      values[i][shown.text] = shown.value;
      indices[i].push_back(values[i].index_of(shown.text));
      ++i;
    }
  }
  json::array columns;
  for (std::size_t i = 0; i < case_columns.size(); ++i) {
    if (values[i].keys() != row{""}) {
      columns.push_back(json::object{{"heading", to_value(case_columns[i])},
                                     {"texts", to_value(values[i].keys())},
                                     {"values", to_value(values[i].values())},
                                     {"indices", std::move(indices[i])}});
    }
  }
  return columns;
}

/// What the charts need of the cases. They go by field, which spares each of them the keys.
json::object chart_fields(const result_set& all) {
  json::object fields;
  for (const entry& each : all.entries) {
    const auto put = [&](std::string_view name, const auto& value) {
      json::value& list = fields[name];
      (list.is_array() ? list.get_array() : list.emplace_array()).push_back(to_value(value));
    };
    const results::case_result& result = *each.result;
    const std::string cautions = text::joined(each.cautions());
    const analysis::rate rate = each.headline_rate().value_or(analysis::rate{0, ""});
    put("source", each.source);
    put("problem", workload_text(each));
    put("size", result.size);
    put("backend", result.backend);
    put("gpu", !each.on_cpu());
    put("reference", each.device->reference);
    put("status", result.status);
    put("caution", cautions.empty() ? "" : '(' + cautions + ')');
    put("marks", text::joined(each.marks(), " "));
    for (const auto phase :
         {phase_kind::kernel, phase_kind::write, phase_kind::read, phase_kind::total}) {
      put(name_of(phase), time_figures(result.phase(phase)));
    }
    for (const auto& [phase, title] : phase_titles) {
      put(name_of(phase) + "OverReference", each.over_reference(phase));
      put(name_of(phase) + "OverCpu", each.over_best_cpu(phase));
    }
    put("rate", rate.per_s);
    put("unit", rate.unit);
    put("flops", result.flops_per_s);
    put("flopUnit", result.work ? analysis::flop_unit(result.work->arithmetic) : "");
    put("roof", each.roofline.roof);
    put("intensity", each.roofline.flops_per_byte);
  }
  return fields;
}

/// Each problem's fastest case, by its index, and where the best of the GPUs starts to win.
json::array winners(const result_set& all) {
  json::array list;
  for (const analysis::size_series& series : find_series(all)) {
    std::vector<row> crossings;
    for (const auto& [phase, title] : phase_titles) {
      if (const auto [range, lead] = crossing_cells(find_crossing(series, phase)); !range.empty()) {
        crossings.push_back({title, range, lead});
      }
    }
    list.push_back(json::object{{"index", &fastest_of(series) - all.entries.data()},
                                {"crossings", to_value(crossings)}});
  }
  return list;
}

json::array roofs(const result_set& all) {
  json::array list;
  for (const auto& [bytes_per_s, flops_per_s, launch_ns] : all.roofs) {
    json::array peaks;
    for (const auto& [type, peak] : flops_per_s) {
      peaks.push_back(
          json::array{type + " ceiling, " + text::rate(peak, analysis::flop_unit(type)), peak});
    }
    const std::string note =
        bytes_per_s ? "· memory ceiling " + text::rate(*bytes_per_s, "B/s") : "";
    list.push_back(
        json::object{{"bandwidth", to_value(bytes_per_s)}, {"peaks", peaks}, {"note", note}});
  }
  return list;
}

json::object page_data(const result_set& all) {
  constexpr std::size_t most_open_rows = 8;  // more would push the charts off the first screen
  const auto unless_crowded = [&](section (*make)(const result_set&)) {
    return all.is_crowded() ? section{} : make(all);
  };
  const auto sections = [](const section_list& parts) { return to_value(displayed(parts)); };
  std::vector<std::string> hardware;
  for (const results::device_record& device : all.devices) {
    if (device.kind != results::device_kind::cpu) {
      hardware.push_back(device.name);
    }
  }
  std::vector<std::string> sources;
  for (const analysis::source& each : all.sources) {
    sources.push_back(each.label);
    hardware.push_back(each.machine.processor);
  }
  section_list answers = fleet_sections(all);
  answers.push_back(all.is_crowded() ? peer_section(all) : crossover_section(all));
  answers.back().folded = !all.is_crowded() && answers.back().table.rows.size() > most_open_rows;
  return json::object{
      {"hardware", to_value(hardware)},
      {"started", all.inputs[0].content->run.started},
      {"version", all.inputs[0].content->run.version},
      {"label", to_value(all.inputs[0].content->run.label)},
      {"statusCounts", status_counts_text(all)},
      {"caveats", to_value(caveats(all))},
      {"sources", to_value(sources)},
      {"crowded", all.is_crowded()},
      {"winners", all.is_crowded() ? json::array() : winners(all)},
      {"answers", sections(answers)},
      {"profile", sections({unless_crowded(profile_section), unless_crowded(latency_section)})},
      {"tunables", sections({unless_crowded(tuning_section)})},
      {"failures", sections(status_sections(all))},
      {"machine", sections({machine_section(all), device_section(all)})},
      {"roofs", roofs(all)},
      {"phaseTitles", to_value(phase_titles)},
      {"ratePrefixes", to_value(text::rate_prefixes)},
      {"table", case_table(all)},
      {"cases", chart_fields(all)}};
}

}  // namespace

std::string to_html(const result_set& all) {
  return pack_page(page_data(all), {plots_js.text, roofline_js.text, cases_js.text, main_js.text});
}

}  // namespace gpubench::formats
