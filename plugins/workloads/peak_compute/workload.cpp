// The rate of multiply-adds. Each output ends a chain x = x * factor + addend of its own, and the
// kernel learns both numbers only at run time, so that a compiler cannot fold steps together.
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "cpu.hpp"
#include "peak_compute_f32.kernel.h"
#include "peak_compute_f64.kernel.h"
#include "peak_compute_i32.kernel.h"
#include "peak_compute_wide.cl.h"

namespace peak_compute {
namespace {

namespace gb = gpubench;
using gb::ceil_div;

/// So many that a chain's one load and one store cost nothing beside them.
constexpr std::int32_t steps = 4096;

/// A floating chain grows by 1.2% a step, which is 24 times the rounding that all its steps can
/// gather in f32, and ends below 2^72. An integer chain is a generator of full period.
template <class T>
struct recurrence {
  static constexpr bool integer = std::is_integral_v<T>;
  using exact = std::conditional_t<integer, T, long double>;

  static constexpr T factor = integer ? static_cast<T>(1664525) : static_cast<T>(1.012);
  static constexpr T addend = integer ? static_cast<T>(1013904223) : static_cast<T>(0.011);

  static constexpr auto seed = [](gb::draw random) {
    return integer ? static_cast<T>(random.bits) : static_cast<T>(1 + random.unit());
  };

  /// All the steps together map x to x * slope + offset.
  exact slope = 1;
  exact offset = 0;

  recurrence() {
    for (std::int32_t step = 0; step < steps; ++step) {
      slope *= factor;
      offset = offset * factor + addend;
    }
  }

  [[nodiscard]] gb::expected after(T start) const {
    const auto value = static_cast<double>(start * slope + offset);
    return gb::within(value,
                      value * steps * static_cast<double>(std::numeric_limits<T>::epsilon()));
  }
};

struct code {
  const char* opencl_type;
  const gb_kernel* portable;
  std::vector<gb_cpu_entry> compiled;
};

template <class T>
void dispatch_portable(gb::planner& p, const gb_kernel* text, gb::buffer<T> seeds,
                       gb::buffer<T> result) {
  // Enough chains to hide a multiply-add's latency; a GPU also has its other invocations for that.
  const bool processor = gb::is_cpu(p.device());
  const std::uint32_t group = gb::tuned_group(p, processor ? 64 : 256);
  const std::uint32_t chains = gb::tuned_power_of_two(p, "chains", processor ? 8 : 4, 1, 128);
  const std::uint32_t unrolled = gb::tuned_power_of_two(p, "unroll", processor ? 8 : 256, 1, 512);
  const std::uint64_t iterations = std::uint64_t{steps} * (chains + 3);
  if (gb::exceeds_limit(iterations, p.device().max_loop_iterations)) {
    throw gb::unsupported(std::to_string(chains) + " chains may take " +
                          std::to_string(iterations) +
                          " loop iterations, more than the device allows; lower chains");
  }
  p.dispatch(gb::kernel(text).constant("CHAINS", chains).constant("UNROLLED", unrolled),
             ceil_div(p.size(), std::uint64_t{chains} * group) * group,
             {seeds.per_item(chains), result.per_item(chains), recurrence<T>::factor,
              recurrence<T>::addend, steps, gb::count_argument(p.size())})
      .group(group);
}

template <class T>
void dispatch_wide(gb::planner& p, const char* type, gb::buffer<T> seeds, gb::buffer<T> result) {
  const std::uint64_t lanes = std::clamp<std::uint64_t>(p.device().simd_bytes / sizeof(T), 2, 16);
  p.dispatch(gb::kernel("peak_compute")
                 .source(GB_FORM_OPENCL, peak_compute_wide_cl, "peak_compute_wide")
                 .constant("NUMBER", type)
                 .constant("LANES", static_cast<std::int64_t>(lanes))
                 .constant("VECTORS", cpu_vectors),
             ceil_div(p.size(), cpu_vectors * lanes),
             {seeds, result, recurrence<T>::factor, recurrence<T>::addend, steps,
              gb::count_argument(p.size())})
      .group(1);
}

template <class T>
void plan_in(gb::planner& p, gb_element arithmetic, const code& forms) {
  const std::uint64_t n = p.size();
  const auto seeds = p.input<T>("seeds", n, recurrence<T>::seed);
  const auto result = p.output<T>("result", n);
  if (p.can_run(GB_FORM_CPU)) {
    p.dispatch(gb::kernel("peak_compute").cpu(forms.compiled), ceil_div(n, cpu_chains),
               {seeds.per_item(cpu_chains), result.per_item(cpu_chains), recurrence<T>::factor,
                recurrence<T>::addend, steps});
  } else if (gb::is_opencl_cpu(p.device())) {
    dispatch_wide(p, forms.opencl_type, seeds, result);
  } else {
    dispatch_portable(p, forms.portable, seeds, result);
  }
  p.work(
      {.items = n, .bytes = 2 * sizeof(T) * n, .flops = 2 * n * steps, .arithmetic = arithmetic});
  p.profile(GB_PROFILE_COMPUTE);
  p.expect(result, [=, chain = recurrence<T>()](std::uint64_t i) { return chain.after(seeds[i]); });
}

void plan(gb::planner& p) {
  const std::string_view type = p.params().text("type");
  if (type == "f64") {
    gb::require_f64(p.device());
    if ((p.device().flags & GB_DEVICE_EMULATED_F64) != 0) {
      throw gb::unsupported(
          "the driver emulates f64 in integer code, so the device has no f64 peak");
    }
    plan_in<double>(p, GB_F64, {"double", peak_compute_f64_kernel(), run_f64_entries()});
  } else if (type == "i32") {
    // Unsigned, so that overflow is defined; the instructions are the same.
    plan_in<std::uint32_t>(p, GB_I32, {"uint", peak_compute_i32_kernel(), run_i32_entries()});
  } else {
    plan_in<float>(p, GB_F32, {"float", peak_compute_f32_kernel(), run_f32_entries()});
  }
}

/// A few milliseconds of work, in equal shares for the units.
std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  const std::uint64_t per_unit = gb::is_discrete(device) ? 64 * gb::kibi : 24 * gb::kibi;
  return {gb::estimated_compute_units(device) * per_unit};
}

}  // namespace
}  // namespace peak_compute

GB_EXPORT_WORKLOADS({
    .name = "peak_compute",
    .description = "the rate of multiply-adds, each counted as two operations",
    .size_unit = "chains of 4096 multiply-adds",
    .sizes = {gpubench::mebi},
    .sizes_for = peak_compute::sizes_for,
    .variants = {{"tuned", "independent chains in registers"}},
    .parameters = {gpubench::choice_option("type", "the number type", {"f32", "f64", "i32"})},
    .tunables = {gpubench::group_tunable(),
                 {"chains", "chains in each invocation", {4, 8}},
                 {"unroll", "steps in one trip of the loop", {8, 64, 256}}},
    .plan = peak_compute::plan,
})
