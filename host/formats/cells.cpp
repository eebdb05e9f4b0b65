#include "formats/cells.hpp"

#include <fmt/format.h>

#include "base/text/units.hpp"

namespace gpubench::formats {
namespace {

cell number(std::optional<double> value, auto to_text) {
  if (!value) {
    return {};
  }
  const double known = *value;
  return {to_text(known), known};
}

/// The bounds are where the digits shown would round up: to 10.0%, and to 100%.
cell interval_cell(const results::phase_time* time) {
  const auto [median, low, high] = time_figures(time);
  if (!high || *median <= 0) {
    return {};
  }
  const double percent = 100 * (*high / *median - 1);
  return {percent >= 99.5 ? "wide" : fmt::format("±{:.{}f}%", percent, percent < 9.95 ? 1 : 0),
          percent};
}

std::string notes_text(const entry& each) {
  std::vector<std::string> notes = each.marks();
  notes.insert(notes.begin(), each.timed() ? "" : name_of(each.result->status));
  for (const auto& [name, value] : each.result->metrics) {
    notes.push_back(fmt::format("{}={:.4g}", name, value));
  }
  return text::joined(notes, " ");
}

}  // namespace

std::string factor_text(std::optional<double> factor) {
  return factor ? text::significant(*factor) + "×" : "";
}

std::string change_text(std::optional<double> ratio) {
  return ratio ? fmt::format("{:+.1f}%", 100 * (*ratio - 1)) : "";
}

std::string duration_text(std::optional<double> ns) { return ns ? text::duration(*ns) : ""; }

std::string rate_text(std::optional<analysis::rate> rate) {
  return rate ? text::rate(rate->per_s, rate->unit) : "";
}

std::string workload_text(const entry& each) {
  return text::joined({each.result->workload, each.label.problem}, " ");
}

std::string device_text(const entry& each) {
  return each.label.place + (each.device->software ? " (software)" : "");
}

std::string marked(const std::string& label, bool unverified, bool looser_tolerance) {
  return label + (unverified ? " (unverified)" : "") +
         (looser_tolerance ? " (looser_tolerance)" : "");
}

std::array<std::optional<double>, 3> time_figures(const results::phase_time* time) {
  if (time != nullptr && time->ci95_ns) {
    return {time->median_ns, time->ci95_ns->front(), time->ci95_ns->back()};
  }
  return {time != nullptr ? std::optional(time->median_ns) : std::nullopt};
}

const std::vector<column> case_columns{
    {"workload"},      {"params"},      numeric("size"),    {"device"},
    {"variant"},       {"memory"},      numeric("kernel"),  numeric("95%"),
    numeric("total"),  numeric("rate"), numeric("vs ref"),  numeric("vs CPU"),
    numeric("flop/B"), {"bound"},       numeric("ceiling"), {"notes"}};

std::vector<cell> case_cells(const entry& each) {
  const results::case_result& result = *each.result;
  const auto& [roof, flops_per_byte, bound, share] = each.roofline;
  const std::optional<analysis::rate> rate = each.headline_rate();
  const bool has_modes = !each.on_cpu() || each.device->software;
  return {{result.workload},
          {each.label.problem},
          {text::size(result.size), static_cast<double>(result.size)},
          {each.label.place},
          {each.label.variant},
          {has_modes ? name_of(result.memory) : ""},
          number(time_figures(result.kernel_time())[0], text::duration),
          interval_cell(result.kernel_time()),
          number(time_figures(result.phase(phase_kind::total))[0], text::duration),
          rate ? cell{rate_text(rate), rate->per_s} : cell{},
          number(each.over_reference(), factor_text),
          number(each.over_best_cpu(), factor_text),
          number(flops_per_byte, text::significant),
          {bound ? name_of(*bound) : ""},
          number(share, [](double part) { return fmt::format("{:.0f}%", 100 * part); }),
          {notes_text(each)}};
}

}  // namespace gpubench::formats
