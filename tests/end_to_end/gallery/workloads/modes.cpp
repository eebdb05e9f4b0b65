// A floating-point mode that one case leaves for the next. The mistake's own output is right, so
// its worker lives on; the twin's is right only if it finds the default mode on every thread.
#include <cfenv>

#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

void flush_to_zero() {
  std::fenv_t environment;
  std::fegetenv(&environment);
#ifdef __x86_64__
  environment.__mxcsr |= 0x8040U;
#else
  environment.__fpcr |= 1U << 24U;
#endif
  std::fesetenv(&environment);
}

void round_upward() { std::fesetround(FE_UPWARD); }

bool mode_is_default() {
  const volatile float smallest_normal = std::numeric_limits<float>::min();
  const volatile float one = 1;
  return smallest_normal / 2 != 0 && one + smallest_normal == 1;
}

void copy_items(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  std::ranges::copy(buffer_argument<std::uint32_t>(call, 0).subspan(begin, end - begin),
                    buffer_argument<std::uint32_t>(call, 1).subspan(begin).begin());
}

void copy_in_default_mode(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  if (mode_is_default()) {
    copy_items(call, begin, end);
  }
}

template <void (*SetMode)()>
void copy_after(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  SetMode();
  copy_items(call, begin, end);
}

void plan_cpu_copy(planner& p, gb_cpu_function mistake) {
  const std::uint64_t count = 64 * p.size();  // enough to be shared among threads
  const copying<std::uint32_t> task{p.input<std::uint32_t>("x", count, any_word),
                                    p.output<std::uint32_t>("y", count)};
  p.dispatch(kernel("copy").cpu(
                 {cpu_entry(GB_ISA_SCALAR, is_honest(p) ? copy_in_default_mode : mistake)}),
             count, {task.x, task.y})
      .group(64);
  expect_copy(p, task);
}

void flush_to_zero_set_in_plan(planner& p) {
  if (!is_honest(p)) {
    flush_to_zero();
  }
  plan_cpu_copy(p, copy_items);
}

}  // namespace

plans mode_plans() {
  return {
      {"flush_to_zero_left_on", [](planner& p) { plan_cpu_copy(p, copy_after<flush_to_zero>); }},
      {"rounding_left_upward", [](planner& p) { plan_cpu_copy(p, copy_after<round_upward>); }},
      {"flush_to_zero_set_in_plan", flush_to_zero_set_in_plan}};
}

}  // namespace gpubench::gallery
