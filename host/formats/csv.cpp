#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <ranges>
#include <set>

#include "base/text/terminal.hpp"
#include "formats/cells.hpp"
#include "formats/exports.hpp"

namespace gpubench::formats {
namespace {

std::string text_cell(std::string_view raw) {
  std::string cell = text::printable(raw);
  if (text::trimmed(cell).find_first_of("=+-@") == 0) {
    cell.insert(cell.begin(), '\'');
  }
  // Some spreadsheets split at semicolons.
  if (cell.find_first_of(",;\"") == std::string::npos) {
    return cell;
  }
  std::string quoted = "\"";
  for (const char c : cell) {
    quoted.append(c == '"' ? 2 : 1, c);
  }
  return quoted + '"';
}

std::string number_cell(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::to_string(*value) : "";
}

std::string setting_cell(const json::scalar& value) {
  const double* real = std::get_if<double>(&value);
  const std::string* words = std::get_if<std::string>(&value);
  return real != nullptr    ? number_cell(*real)
         : words != nullptr ? text_cell(*words)
                            : json::to_text(value);
}

/// The names that any result has in each of its four maps.
using map_names = std::map<std::string_view, std::set<std::string>>;

void for_each_map(const results::case_result& result, const auto& visit) {
  visit("param.", result.params);
  visit("option.", result.options);
  visit("tuning.", result.tuning);
  visit("metric.", result.metrics);
}

/// Gives `put` each cell with its title, so that the header cannot part from the rows.
void for_each_cell(const entry& each, const std::string& source, const results::run_record& run,
                   map_names& names,
                   const std::function<void(std::string_view, const std::string&)>& put) {
  const results::case_result& result = *each.result;
  put("id", text_cell(result.id));
  put("case", text_cell(result.case_));
  put("source", text_cell(source));
  put("machine", text_cell(result.machine));
  put("workload", text_cell(result.workload));
  put("variant", text_cell(result.variant));
  put("size", std::to_string(result.size));
  put("backend", text_cell(result.backend));
  put("device", text_cell(result.device));
  put("device_name", text_cell(each.device->name));
  put("device_kind", name_of(each.device->kind));
  put("memory", name_of(result.memory));
  put("cache", name_of(result.cache));
  put("status", name_of(result.status));
  put("reason", text_cell(result.reason.value_or("")));
  put("flags", text_cell(text::joined(each.marks(), " ")));
  for (const auto phase : enumerators<phase_kind>()) {
    const auto [median, low, high] = time_figures(result.phase(phase));
    const std::string name = name_of(phase);
    put(name + "_ns", number_cell(median));
    put(name + "_low_ns", number_cell(low));
    put(name + "_high_ns", number_cell(high));
  }
  put("compile_ns", number_cell(result.compile_ns));
  put("items_per_s", number_cell(result.items_per_s));
  put("bytes_per_s", number_cell(result.bytes_per_s));
  put("flops_per_s", number_cell(result.flops_per_s));
  put("speedup_over_reference", number_cell(each.over_reference()));
  put("speedup_over_best_cpu", number_cell(each.over_best_cpu()));
  put("flops_per_byte", number_cell(each.roofline.flops_per_byte));
  put("bound", each.roofline.bound ? name_of(*each.roofline.bound) : "");
  put("share_of_ceiling", number_cell(each.roofline.share));
  put("label", text_cell(run.label.value_or("")));
  put("commit", text_cell(run.commit.value_or("")));
  for_each_map(result, [&](const char* prefix, const auto& values) {
    for (const std::string& name : names[prefix]) {
      put(prefix + name, values.contains(name) ? setting_cell(values.at(name)) : "");
    }
  });
}

}  // namespace

std::string to_csv(const result_set& all) {
  map_names names;
  for (const entry& each : all.entries) {
    for_each_map(*each.result, [&](const char* prefix, const auto& values) {
      names[prefix].insert(std::views::keys(values).begin(), std::views::keys(values).end());
    });
  }
  std::string out;
  const results::case_result no_result;
  const results::device_record no_device;
  for_each_cell({.result = &no_result, .device = &no_device}, "", {}, names,
                [&](std::string_view title, const auto&) { out += text_cell(title) + ','; });
  out.back() = '\n';
  for (const entry& each : all.entries) {
    const analysis::source& source = all.sources[each.source];
    for_each_cell(each, source.label, source.first_file->content->run, names,
                  [&](std::string_view, const std::string& cell) { out.append(cell) += ','; });
    out.back() = '\n';
  }
  return out;
}

std::string to_csv(const history::history& found) {
  std::string out =
      fmt::format("id,machine,run,started,label,commit,file,status,{}_ns,outlier,change,ratio\n",
                  name_of(found.phase));
  for (const history::series& each : found.cases) {
    for (const history::point& at : each.points) {
      const history::run_entry& run = found.runs[at.run];
      const auto change = std::ranges::find(each.changes, at.run, &history::change::run);
      const bool changed = change != each.changes.end();
      const row cells{text_cell(each.id),
                      text_cell(each.machine),
                      std::to_string(at.run),
                      text_cell(run.started),
                      text_cell(run.label.value_or("")),
                      text_cell(run.commit.value_or("")),
                      text_cell(run.file),
                      name_of(at.status),
                      number_cell(at.median_ns),
                      fmt::to_string(at.outlier),
                      changed ? name_of(change->kind) : "",
                      changed ? number_cell(change->ratio) : ""};
      out += fmt::format("{}\n", fmt::join(cells, ","));
    }
  }
  return out;
}

}  // namespace gpubench::formats
