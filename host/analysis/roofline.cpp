#include "analysis/roofline.hpp"

#include <gpubench/plan.h>

namespace gpubench::analysis {
namespace {

bool in_cache(const case_result& result) {
  return result.cache == results::cache_mode::warm &&
         has_flag(result, results::flag::fits_in_cache);
}

bool is_judged(const entry& each) {
  return each.timed() && each.result->work && each.result->kernel_ns() > 0;
}

bool sets_a_ceiling(const case_result& result) {
  const std::string kind = result.profile.value_or("");
  return result.status == results::case_status::ok &&
         !has_flag(result, results::flag::emulated_f64) &&
         ((kind == GB_PROFILE_BANDWIDTH && !in_cache(result) && result.work->bytes > 0) ||
          (kind == GB_PROFILE_COMPUTE && result.work->flops > 0) || kind == GB_PROFILE_LAUNCH);
}

void raise(ceilings& roof, const case_result& result) {
  const results::work_record& work = *result.work;
  const double ns = result.kernel_ns();
  if (*result.profile == GB_PROFILE_BANDWIDTH) {
    roof.bytes_per_s = std::max(roof.bytes_per_s.value_or(0), work.bytes / ns * 1e9);
  } else if (*result.profile == GB_PROFILE_COMPUTE) {
    double& peak = roof.flops_per_s[work.arithmetic];
    peak = std::max(peak, work.flops / ns * 1e9);
  } else {
    const double each_ns = ns / static_cast<double>(std::max<std::uint64_t>(work.launches, 1));
    roof.launch_ns = std::min(roof.launch_ns.value_or(each_ns), each_ns);
  }
}

auto model_key(const entry& each) {
  const results::device_record& device = *each.device;
  return std::tie(device.backend, device.name, device.compute_units, each.key.place.options);
}

auto device_key(const entry& each) {
  return std::tie(each.source, each.key.place.device, each.key.place.options);
}

roofline_point place_under(const ceilings& roof, const case_result& timed) {
  const results::work_record& work = *timed.work;
  roofline_point point;
  if (work.bytes > 0) {
    point.flops_per_byte = work.flops / work.bytes;
  }

  // Each ceiling gives a least time, and the longest of them binds.
  const auto peak = roof.flops_per_s.find(work.arithmetic);
  const bool has_peak = peak != roof.flops_per_s.end();
  const double memory_ns = roof.bytes_per_s ? work.bytes / *roof.bytes_per_s * 1e9 : 0;
  const double compute_ns = has_peak ? work.flops / peak->second * 1e9 : 0;
  const double launch_ns = roof.launch_ns.value_or(0) * static_cast<double>(work.launches);
  const double least_ns = std::max({in_cache(timed) ? 0 : memory_ns, compute_ns, launch_ns});
  const double share = least_ns / timed.kernel_ns();

  // A ceiling that is not known may be the one, unless a known one explains most of the time.
  const bool cache_may_bind = in_cache(timed) && memory_ns > least_ns;
  const bool lacks_one = (work.bytes > 0 && !roof.bytes_per_s) || (work.flops > 0 && !has_peak);
  if (share < 0.5 && (cache_may_bind || lacks_one || least_ns == 0)) {
    point.bound = cache_may_bind ? std::optional(bound_kind::cache) : std::nullopt;
    return point;
  }
  point.share = share;
  point.bound = least_ns == launch_ns    ? bound_kind::launch
                : least_ns == compute_ns ? bound_kind::compute
                                         : bound_kind::memory;
  return point;
}

}  // namespace

std::vector<ceilings> place_under_roofs(std::span<entry> entries) {
  std::vector<ceilings> roofs;
  std::map<decltype(device_key(entries[0])), std::size_t> by_device;
  std::map<decltype(model_key(entries[0])), std::size_t> by_model;
  for (const entry& each : entries) {
    if (is_judged(each) && sets_a_ceiling(*each.result)) {
      const std::size_t index = by_device.emplace(device_key(each), roofs.size()).first->second;
      roofs.resize(by_device.size());
      by_model.emplace(model_key(each), index);
      raise(roofs[index], *each.result);
    }
  }
  for (entry& each : entries) {
    const auto own = by_device.find(device_key(each));
    const auto like = by_model.find(model_key(each));
    if (is_judged(each) && (own != by_device.end() || like != by_model.end())) {
      const std::size_t index = own != by_device.end() ? own->second : like->second;
      each.roofline = place_under(roofs[index], *each.result);
      each.roofline.roof = index;
    }
  }
  return roofs;
}

}  // namespace gpubench::analysis
