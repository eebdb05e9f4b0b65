#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

#include "analysis/labels.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "formats/exports.hpp"

namespace gpubench::report {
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

/// Takes a row's cells with their titles, so that the header cannot part from the rows.
class row_writer {
 public:
  row_writer(std::string& out, bool titles) : out_(out), titles_(titles) {}

  void text(std::string_view title, std::string_view value) { put(title, "", text_cell(value)); }

  void number(std::string_view title, std::optional<double> value, std::string_view ending = "") {
    put(title, ending, value && std::isfinite(*value) ? fmt::to_string(*value) : "");
  }

  template <class Map>
  void keyed(std::string_view prefix, const std::set<std::string>& names, const Map& values) {
    for (const std::string& name : names) {
      const auto found = values.find(name);
      const json::scalar value = found != values.end() ? json::scalar(found->second) : "";
      if (const double* real = std::get_if<double>(&value)) {
        number(prefix, *real, name);
      } else {
        const std::string shown = json::to_text(value);
        put(prefix, name, std::holds_alternative<std::string>(value) ? text_cell(shown) : shown);
      }
    }
  }

  void put(std::string_view title, std::string_view ending, std::string_view cell) {
    out_ += std::exchange(separator_, ",");
    out_ += titles_ ? text_cell(std::string(title).append(ending)) : cell;
  }

 private:
  std::string& out_;
  bool titles_;
  const char* separator_ = "";
};

struct column_names {
  std::set<std::string> params;
  std::set<std::string> options;
  std::set<std::string> tuning;
  std::set<std::string> metrics;
};

void write_times(row_writer& row, const results::case_result& result) {
  for (const auto phase : enumerators<results::phase_kind>()) {
    const results::phase_time* time = result.phase(phase);
    const bool has_interval = time != nullptr && time->ci95_ns;
    row.number(name_of(phase), time != nullptr ? std::optional(time->median_ns) : std::nullopt,
               "_ns");
    row.number(name_of(phase), has_interval ? std::optional((*time->ci95_ns)[0]) : std::nullopt,
               "_low_ns");
    row.number(name_of(phase), has_interval ? std::optional((*time->ci95_ns)[1]) : std::nullopt,
               "_high_ns");
  }
}

void write_row(row_writer row, const result_set& all, const entry& each,
               const column_names& names) {
  const results::case_result& result = *each.result;
  row.text("id", result.id);
  row.text("case", result.case_);
  row.text("source", all.sources[each.source].label);
  row.text("machine", result.machine);
  row.text("workload", result.workload);
  row.text("variant", result.variant);
  row.put("size", "", std::to_string(result.size));
  row.text("backend", result.backend);
  row.text("device", result.device);
  row.text("device_name", each.device->name);
  row.put("device_kind", "", name_of(each.device->kind));
  row.put("memory", "", name_of(result.memory));
  row.put("cache", "", name_of(result.cache));
  row.put("status", "", name_of(result.status));
  row.text("reason", result.reason.value_or(""));
  row.text("flags", text::joined(marks_of(each), " "));
  write_times(row, result);
  row.number("compile_ns", result.compile_ns);
  row.number("items_per_s", result.items_per_s);
  row.number("bytes_per_s", result.bytes_per_s);
  row.number("flops_per_s", result.flops_per_s);
  row.number("speedup_over_reference", each.over_reference);
  row.number("speedup_over_best_cpu", each.over_best_cpu);
  const roofline_place place = each.roofline.value_or(roofline_place{});
  row.number("flops_per_byte", place.flops_per_byte);
  row.put("bound", "", place.bound ? name_of(*place.bound) : "");
  row.number("share_of_ceiling", place.share);
  row.keyed("param.", names.params, result.params);
  row.keyed("option.", names.options, result.options);
  row.keyed("tuning.", names.tuning, result.tuning);
  row.keyed("metric.", names.metrics, result.metrics);
}

}  // namespace

std::string to_csv(const result_set& all) {
  column_names names;
  const auto collect = [](std::set<std::string>& known, const auto& values) {
    for (const auto& [name, value] : values) {
      known.insert(name);
    }
  };
  for (const entry& each : all.entries) {
    collect(names.params, each.result->params);
    collect(names.options, each.result->options);
    collect(names.tuning, each.result->tuning);
    collect(names.metrics, each.result->metrics);
  }
  std::string out;
  const results::case_result no_result;
  const results::device_record no_device;
  write_row({out, true}, {.sources = {{}}}, {&no_result, &no_device, 0}, names);
  out += '\n';
  for (const entry& each : all.entries) {
    write_row({out, false}, all, each, names);
    out += '\n';
  }
  return out;
}

}  // namespace gpubench::report
