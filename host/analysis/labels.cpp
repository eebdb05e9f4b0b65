#include "analysis/labels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/units.hpp"

namespace gpubench::report {

std::string settings_text(const results::setting_map& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) {
    parts.push_back(name + '=' + json::to_text(value));
  }
  return text::joined(parts, " ");
}

std::string problem_text(const results::case_result& result) {
  const bool cold = result.cache == results::cache_mode::cold;
  return text::joined({settings_text(result.params), cold ? "cache=cold" : ""}, " ");
}

std::string target_text(const results::case_result& result) {
  return text::joined({result.device, settings_text(result.options)}, " ");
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

std::string factor_text(double factor) { return text::significant(factor) + "×"; }

const char* flop_unit(const results::case_result& result) {
  return result.work && !result.work->arithmetic.starts_with('f') ? "OP/s" : "FLOP/s";
}

std::optional<rate> telling_rate(const results::case_result& result) {
  constexpr double flops_per_byte_worth_stating = 4;
  const double bytes = result.bytes_per_s.value_or(0);
  const double flops = result.flops_per_s.value_or(0);
  const double items = result.items_per_s.value_or(0);
  if (flops > flops_per_byte_worth_stating * bytes) {
    return rate{flops, flop_unit(result)};
  }
  if (bytes > 0) {
    return rate{bytes, "B/s"};
  }
  return items > 0 ? std::optional(rate{items, "item/s"}) : std::nullopt;
}

std::string rate_text(const results::case_result& result) {
  const std::optional<rate> found = telling_rate(result);
  return found ? text::rate(found->per_s, found->unit) : "";
}

std::string metrics_text(const results::case_result& result) {
  std::vector<std::string> parts;
  parts.reserve(result.metrics.size());
  for (const auto& [name, value] : result.metrics) {
    parts.push_back(fmt::format("{}={:.4g}", name, value));
  }
  return text::joined(parts, " ");
}

}  // namespace gpubench::report
