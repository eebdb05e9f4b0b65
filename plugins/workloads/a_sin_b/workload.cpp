#include <gpubench/cpp/elementwise.hpp>

#include "a_sin_b_f32.kernel.h"
#include "a_sin_b_f32_wide.kernel.h"
#include "a_sin_b_f64.kernel.h"
#include "a_sin_b_f64_wide.kernel.h"
#include "cpu.hpp"
#include "reference.hpp"

namespace a_sin_b {
namespace {

namespace gb = gpubench;

/// `tolerance` is a share of |a|.
template <class T>
void expect_products(gb::planner& p, gb::buffer<T> a, gb::buffer<T> b, gb::buffer<T> result,
                     double tolerance) {
  using wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;
  p.check(result, [=](std::uint64_t begin, std::uint64_t end, gb::verdict& found) {
    static const reference_sine<wide> sine;
    constexpr double underflow = std::numeric_limits<T>::min();
    const std::span<const T> actual = result.result();
    gb::verdict local;
    for (std::uint64_t i = begin; i < end; ++i) {
      const wide product = a[i] * sine(b[i]);
      local.judge(i, actual[i], static_cast<double>(product),
                  std::abs(actual[i] - product) <= tolerance * std::abs(a[i]) + underflow);
    }
    found = local;
  });
}

/// The first angle has a sine that is large for the range, so that a case of one element has a
/// result that its tolerance cannot swallow.
template <class T>
auto angles(T range) {
  return [=, any = gb::uniform<T>(-range, range)](gb::draw random) {
    while (random.index == 0 && std::abs(std::sin(any(random))) < std::min<T>(range, 1) / 4) {
      random = random.next();
    }
    return any(random);
  };
}

template <class T>
void plan_with(gb::planner& p, gb::elementwise_kernels code) {
  const std::uint64_t n = p.size();
  const auto range = static_cast<T>(p.params().real("range"));
  const auto a = p.input<T>("a", n, gb::uniform<T>(-1, 1));
  const auto b = p.input<T>("b", n, angles(range));
  const auto result = p.output<T>("result", n);
  const bool loose = (p.device().flags & GB_DEVICE_LOOSE_SINE) != 0;

  if (p.variant() == "tuned") {
    // GLSL lets a driver reorder arithmetic, which would undo our own sine's reduction.
    code.wide.constant("OWN_SINE", loose || p.can_run(GB_FORM_GLSL) ? 0 : 1);
    // With a sine for each element, wide items pay later; in llvmpipe's doubles, never.
    code.wide_from_size = 1 << 19;
    code.small_group = 256;
    code.wide_on_cpu = std::is_same_v<T, float> || !p.can_run(GB_FORM_GLSL);
    gb::dispatch_elementwise(p, std::move(code), {a.whole(), b.whole(), result.whole()});
  } else {
    p.dispatch(code.narrow, n, {a.per_item(), b.per_item(), result.per_item()});
  }

  // The sine counts as one operation, as its cost is the implementation's.
  p.work({.items = n, .bytes = 3 * sizeof(T) * n, .flops = 2 * n, .arithmetic = gb::element_of<T>});
  // OpenCL allows a sine 4 ulp, each at most half an epsilon; the product adds one rounding.
  // A small range has small sines, and smaller ulps with them.
  const double largest_ulp = std::numeric_limits<T>::epsilon() * std::min(64.0 * range, 1.0);
  const double tight = 3 * largest_ulp;
  expect_products(p, a, b, result, loose && std::is_same_v<T, float> ? 0x1p-11 : tight);
}

void plan(gb::planner& p) {
  if (p.params().text("type") == "f32") {
    plan_with<float>(p, {.narrow = a_sin_b_f32_kernel(),
                         .wide = a_sin_b_f32_wide_kernel(),
                         .cpu = tuned_f32_entries()});
  } else {
    gb::require_f64(p.device());
    plan_with<double>(p, {.narrow = a_sin_b_f64_kernel(),
                          .wide = a_sin_b_f64_wide_kernel(),
                          .cpu = tuned_f64_entries()});
  }
}

}  // namespace
}  // namespace a_sin_b

GB_EXPORT_WORKLOADS({
    .name = "a_sin_b",
    .description = "result[i] = a[i] sin(b[i])",
    .sizes = {1 << 20},
    .variants = {{"baseline", "the API's sine, in groups of the driver's choosing"},
                 {"tuned", "wide accesses and a sine without branches"}},
    .parameters = {gpubench::choice_option("type", "the element type", {"f32", "f64"}),
                   gpubench::real_option("range", "b is uniform in [-range, range]", "100", 0,
                                         1e6)},
    .tunables = gpubench::elementwise_tunables("tuned"),
    .plan = a_sin_b::plan,
})
