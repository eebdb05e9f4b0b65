// Packs the results and the files of page/ into one HTML file. The page builds itself from the
// data, by textContent alone, so no user's text is ever parsed as markup.
#include <fmt/format.h>

#include <cmath>

#include "analysis/labels.hpp"
#include "base/json/reflect.hpp"
#include "base/text/terminal.hpp"
#include "base/text/units.hpp"
#include "cases.js.h"
#include "chart.min.js.h"
#include "charts.js.h"
#include "formats/answers.hpp"
#include "formats/exports.hpp"
#include "formats/fleet.hpp"
#include "formats/overview.hpp"
#include "formats/profile.hpp"
#include "main.js.h"
#include "page.html.h"
#include "plots.js.h"
#include "roofline.js.h"
#include "style.css.h"
#include "view.js.h"

namespace gpubench::report {
namespace {

json::value shown(std::string_view raw) { return boost::json::string(text::printable(raw)); }

json::value shown_list(const std::vector<std::string>& raw) {
  json::array list;
  for (const std::string& each : raw) {
    list.push_back(shown(each));
  }
  return list;
}

/// Seven digits are more than the page shows, and halve the file.
json::value brief(std::optional<double> number) {
  return number ? json::value(std::strtod(fmt::format("{:.7g}", *number).c_str(), nullptr))
                : json::value();
}

json::value to_data(const page& sections) {
  json::array list;
  for (const section& part : sections) {
    if (part.empty()) {
      continue;
    }
    const text::table content = without_empty_columns(part.table);
    json::array columns;
    for (const text::column& each : content.columns) {
      columns.push_back(
          json::object{{"title", shown(each.title)}, {"numeric", each.side == text::align::right}});
    }
    json::array rows;
    for (const auto& row : content.rows) {
      rows.push_back(shown_list(row));
    }
    list.push_back(json::object{{"title", shown(part.title)},
                                {"folded", part.folded},
                                {"columns", std::move(columns)},
                                {"rows", std::move(rows)},
                                {"notes", shown_list(part.notes)}});
  }
  return list;
}

/// Cases go by column, which spares each of them the keys.
json::value case_columns(const result_set& all) {
  json::object columns;
  for (const entry& each : all.entries) {
    const auto put = [&](std::string_view name, json::value cell) {
      json::value& column = columns[name];
      (column.is_array() ? column.get_array() : column.emplace_array()).push_back(std::move(cell));
    };
    const results::case_result& result = *each.result;
    put("source", each.source);
    put("workload", shown(result.workload));
    put("problem", shown(problem_text(result)));
    put("variant", shown(result.variant));
    put("size", result.size);
    put("backend", shown(result.backend));
    put("device", shown(all.device_of(each)));
    put("gpu", !each.on_cpu());
    put("reference", each.device->reference);
    put("memory", shown(name_of(result.memory)));
    put("status", shown(name_of(result.status)));
    put("marks", shown(text::joined(marks_of(each), " ")));
    put("metrics", shown(metrics_text(result)));
    for (const auto phase : enumerators<results::phase_kind>()) {
      const results::phase_time* time = result.phase(phase);
      json::array figures;
      if (time != nullptr) {
        figures.push_back(brief(time->median_ns));
      }
      if (time != nullptr && time->ci95_ns) {
        figures.push_back(brief((*time->ci95_ns)[0]));
        figures.push_back(brief((*time->ci95_ns)[1]));
      }
      put(name_of(phase), std::move(figures));
    }
    put("flops", brief(result.flops_per_s));
    put("flopUnit", shown(flop_unit(result)));
    const std::optional<rate> telling = telling_rate(result);
    put("rate", telling ? brief(telling->per_s) : json::value());
    put("unit", shown(telling ? telling->unit : ""));
    put("overReference", brief(each.over_reference));
    put("overCpu", brief(each.over_best_cpu));
    const roofline_place place = each.roofline.value_or(roofline_place{});
    put("roof", each.roofline ? json::value(place.roof) : json::value());
    put("intensity", brief(place.flops_per_byte));
    put("bound", shown(place.bound ? name_of(*place.bound) : ""));
    put("share", brief(place.share));
  }
  return columns;
}

/// Each problem's fastest case, by its index, and where the best of the GPUs starts to win.
json::value winners(const result_set& all) {
  std::map<std::array<std::string, 3>, json::value> crossings;
  for (const crossover& each : find_crossovers(all, gpu_grouping::together)) {
    const auto row = [](const char* title, const crossing& found) {
      return shown_list({title, range_text(found), lead_text(found)});
    };
    json::array& rows = crossings[{each.workload, each.problem, each.device}].emplace_array();
    rows.push_back(row("kernel alone", each.kernel));
    if (each.with_transfers) {
      rows.push_back(row("with transfers", *each.with_transfers));
    }
  }
  json::array list;
  for (const entry* best : find_fastest(all)) {
    const results::case_result& result = *best->result;
    list.push_back(json::object{
        {"index", best - all.entries.data()},
        {"crossings",
         crossings[{result.workload, problem_text(result), all.sources[best->source].label}]}});
  }
  return list;
}

json::value page_data(const result_set& all) {
  json::object data;
  const auto detail = [&](section (*make)(const result_set&)) {
    return all.is_crowded() ? section{} : make(all);
  };
  std::vector<std::string> sources;
  sources.reserve(all.sources.size());
  for (const source& each : all.sources) {
    sources.push_back(each.label);
  }
  std::vector<std::string> hardware;
  for (const input& file : all.inputs) {
    for (const results::device_record& device : file.content->devices) {
      if (device.kind != results::device_kind::cpu) {
        hardware.push_back(device.name);
      }
    }
  }
  for (const source& each : all.sources) {
    hardware.push_back(each.machine.processor);
  }
  const results::run_record& run = all.inputs[0].content->run;
  data["hardware"] = shown_list(hardware);
  data["started"] = shown(run.started);
  data["version"] = shown(run.version);
  data["tally"] = shown(tally_text(all));
  data["caveats"] = shown_list(caveats(all));
  data["sources"] = shown_list(sources);
  data["crowded"] = all.is_crowded();
  data["winners"] = all.is_crowded() ? json::array() : winners(all);
  page answers = fleet_sections(inspect_fleet(all));
  answers.push_back(all.is_crowded() ? peer_section(all) : crossover_section(all));
  answers.back().folded = !all.is_crowded() && answers.back().table.rows.size() > 8;
  data["answers"] = to_data(answers);
  data["profile"] = to_data({detail(profile_section), detail(latency_section)});
  data["tunables"] = to_data({detail(tuning_section)});
  data["failures"] = to_data({failure_section(all), unsupported_section(all)});
  data["machine"] = to_data({machine_section(all), device_section(all)});
  data["roofs"] = json::to_value(all.roofs);
  json::object sizes;
  for (const entry& each : all.entries) {
    sizes[std::to_string(each.result->size)] = text::size(each.result->size);
  }
  data["sizes"] = std::move(sizes);
  data["cases"] = case_columns(all);
  return data;
}

/// JSON has `<` only inside strings, where this escape means the same and cannot end the script.
std::string safe_in_script(std::string_view json_text) {
  std::string safe;
  for (const char c : json_text) {
    c == '<' ? safe += "\\u003c" : safe += c;
  }
  return safe;
}

}  // namespace

std::string to_html(const result_set& all) {
  return fmt::format(
      fmt::runtime(page_html.text), fmt::arg("style", style_css.text),
      fmt::arg("data", safe_in_script(json::write(page_data(all)))),
      fmt::arg("library", chart_min_js.text),
      fmt::arg("script", text::joined({view_js.text, charts_js.text, plots_js.text,
                                       roofline_js.text, cases_js.text, main_js.text},
                                      "\n")));
}

}  // namespace gpubench::report
