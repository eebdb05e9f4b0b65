#include "analysis/entry.hpp"

namespace gpubench::analysis {

const phase_time* entry::time(phase_kind phase) const {
  const phase_time* found = result->phase(phase);
  if (found == nullptr && phase == phase_kind::total && on_cpu()) {
    found = result->kernel_time();
  }
  return found != nullptr && found->median_ns > 0 ? found : nullptr;
}

std::optional<double> entry::speedup_over(const entry* other, phase_kind phase) const {
  if (other == nullptr || other->time(phase) == nullptr || time(phase) == nullptr) {
    return std::nullopt;
  }
  return other->time(phase)->median_ns / time(phase)->median_ns;
}

std::optional<rate> entry::headline_rate() const {
  // Below this, memory binds a kernel on nearly every device.
  constexpr double least_flops_per_byte = 4;
  const double bytes = result->bytes_per_s.value_or(0);
  const double flops = result->flops_per_s.value_or(0);
  const double items = result->items_per_s.value_or(0);
  if (flops > least_flops_per_byte * bytes) {
    return rate{flops, flop_unit(result->work.value_or(results::work_record{}).arithmetic)};
  }
  if (bytes > 0) {
    return rate{bytes, "B/s"};
  }
  return items > 0 ? std::optional(rate{items, "item/s"}) : std::nullopt;
}

std::vector<std::string> entry::cautions() const {
  std::vector<std::string> found;
  if (result->is_unverified()) {
    found.emplace_back("unverified");
  }
  if (looser_tolerance) {
    found.emplace_back("looser_tolerance");
  }
  if (device->software) {
    found.emplace_back("software");
  }
  return found;
}

std::vector<std::string> entry::marks() const {
  std::vector<std::string> found = cautions();
  if (roofline.above_ceiling()) {
    found.emplace_back("above_ceiling");
  }
  found.insert(found.end(), result->flags.begin(), result->flags.end());
  return found;
}

const char* flop_unit(std::string_view arithmetic) {
  return arithmetic.starts_with('f') ? "FLOP/s" : "OP/s";
}

}  // namespace gpubench::analysis
