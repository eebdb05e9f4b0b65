#include <gpubench/cpp/elementwise.hpp>

#include "cpu.hpp"
#include "vector_add.kernel.h"
#include "vector_add_wide.kernel.h"

namespace vector_add {
namespace {

namespace gb = gpubench;

/// After this many passes the tolerance is an eighth of `right`, so a missing pass still shows.
constexpr std::uint64_t max_passes = 2048;

/// Pass k rounds a sum of at most |left| + k |right|, by at most 2^-24 of it.
gb::expected after_passes(double left, double right, double passes) {
  constexpr double rounding = 0x1p-24 * 1.001;  // the excess covers errors that compound
  const double sums = passes * std::abs(left) + passes * (passes + 1) / 2 * std::abs(right);
  return gb::within(left + passes * right, rounding * sums);
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  const auto left = p.inout<float>("left", n, gb::uniform(-1.0F, 1.0F));
  const auto right = p.input<float>("right", n, gb::uniform(-1.0F, 1.0F));

  if (p.variant() == "tuned") {
    gb::dispatch_elementwise(
        p,
        {.narrow = vector_add_kernel(), .wide = vector_add_wide_kernel(), .cpu = tuned_entries()},
        {left.whole(), right.whole()});
  } else {
    gb::kernel code = vector_add_kernel();
    if (p.variant() == "checked") {
      code = gb::kernel("vector_add_checked").cpu(checked_entries());
    } else if (p.variant() == "iterator") {
      code = gb::kernel("vector_add_iterator").cpu(iterator_entries());
    }
    p.dispatch(code, n, {left.per_item(), right.per_item()}).group(gb::fit_group(p.device(), 64));
  }

  p.work({.items = n, .bytes = 3 * sizeof(float) * n, .flops = n});
  p.max_passes(max_passes);
  p.expect(left, [=, &p](std::uint64_t i) {
    return after_passes(left[i], right[i], static_cast<double>(p.passes()));
  });
}

}  // namespace
}  // namespace vector_add

GB_EXPORT_WORKLOADS({
    .name = "vector_add",
    .description = "left[i] += right[i], in f32",
    .sizes = {1000, 100'000, 10'000'000},
    .variants = {{"baseline", "one element for each item, in groups of 64"},
                 {"tuned", "wide accesses"},
                 {"checked", "bounds-checked indexing", {GB_FORM_CPU}},
                 {"iterator", "std::transform", {GB_FORM_CPU}}},
    .tunables = gpubench::elementwise_tunables("tuned"),
    .plan = vector_add::plan,
})
