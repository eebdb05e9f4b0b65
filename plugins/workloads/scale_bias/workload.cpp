#include <gpubench/cpp/elementwise.hpp>

#include "cpu.hpp"
#include "scale_bias.kernel.h"
#include "scale_bias_wide.kernel.h"

namespace scale_bias {
namespace {

namespace gb = gpubench;

/// Values start in [0, 1] and stay below 2^(passes + 1), while a float ends at 2^128.
constexpr std::uint64_t max_passes = 120;

/// Each pass doubles v + 1, and rounds by at most 2^-24. From 2^25 on it only loses the added 1,
/// and all those losses together come to one more rounding.
gb::expected after_passes(double initial, std::uint64_t passes, double growth) {
  const double value = growth * (initial + 1) - 1;
  const auto roundings = static_cast<double>(std::min<std::uint64_t>(passes, 26));
  return gb::within(value, roundings * 0x1p-24 * value);
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  const auto values = p.inout<float>("values", n, gb::uniform(0.0F, 1.0F));

  if (p.variant() == "tuned") {
    gb::dispatch_elementwise(
        p,
        {.narrow = scale_bias_kernel(), .wide = scale_bias_wide_kernel(), .cpu = tuned_entries()},
        {values.whole()});
  } else {
    p.dispatch(scale_bias_kernel(), n, {values.per_item()}).group(gb::fit_group(p.device(), 64));
  }

  p.work({.items = n, .bytes = 2 * sizeof(float) * n, .flops = 2 * n});
  p.max_passes(max_passes);
  const auto growth = std::make_shared<double>();
  p.prepare_check([=, &p] { *growth = std::exp2(static_cast<double>(p.passes())); });
  p.expect(values,
           [=, &p](std::uint64_t i) { return after_passes(values[i], p.passes(), *growth); });
}

}  // namespace
}  // namespace scale_bias

GB_EXPORT_WORKLOADS({
    .name = "scale_bias",
    .description = "v[i] = 2 v[i] + 1 in place, in f32",
    .sizes = {64 << 10, 1 << 20, 16 << 20},
    .variants = {{"baseline", "one element for each item, in groups of 64"},
                 {"tuned", "wide accesses"}},
    .tunables = gpubench::elementwise_tunables("tuned"),
    .plan = scale_bias::plan,
})
