#include "tasks.hpp"

#include "add_scaled.kernel.h"
#include "hash.kernel.h"
#include "keep_bits.kernel.h"

namespace gpubench::gallery {

/// The items are too few to fill a GPU, which therefore takes as long as one item's loop.
std::uint32_t timed_steps(const planner& p) {
  if (p.device().kind != GB_DEVICE_CPU) {
    return 50'000;
  }
  if (p.can_run(GB_FORM_GLSL)) {
    return 4 * one_core_steps;  // its software drivers run many items in a vector
  }
  return std::clamp(p.device().compute_units, 1U, 3U) * one_core_steps;
}

hashing plan_hashing(planner& p, std::uint32_t steps, std::uint64_t count) {
  const hashing task{p.input<std::uint32_t>("x", count, any_word), p.output<float>("y", count),
                     steps};
  p.expect(task.y, [=](std::uint64_t i) { return exactly(hash_of(task.x[i], steps)); });
  return task;
}

void dispatch_hash(planner& p, const hashing& task, extent items, std::int32_t also) {
  p.dispatch(hash_kernel(), items,
             {task.x, task.y, task.steps, static_cast<std::uint32_t>(items.x), also});
}

void hash_all(std::span<const std::uint32_t> x, std::span<float> y) {
  for (std::size_t i = 0; i < x.size(); ++i) {
    y[i] = hash_of(x[i], one_core_steps);
  }
  ++memory().full_passes;
}

void hash_slots(const gb_native_call& handles) {
  hash_all(slot<std::uint32_t>(handles, 0), slot<float>(handles, 1));
}

void plan_hashing_call(planner& p, const native_calls& mistake) {
  const hashing task = plan_hashing(p, one_core_steps);
  p.native(GB_NATIVE_CPU, {task.x, task.y},
           is_honest(p) ? native_calls{.call = hash_slots} : mistake);
}

void dispatch_keep_bits(planner& p, const argument& x, const argument& y, std::uint64_t words,
                        std::uint64_t mask) {
  p.dispatch(keep_bits_kernel(), words,
             {x, y, static_cast<std::uint32_t>(mask), static_cast<std::uint32_t>(mask >> 32U)});
}

void expect_relative(planner& p, const copying<float>& task, double share) {
  p.expect(task.y, [=](std::uint64_t i) { return within(task.x[i], share * std::abs(task.x[i])); });
}

copying<std::uint64_t> plan_wide_copy(planner& p) {
  // With bit 10 clear, a word rounds down whatever the bits below it are.
  const auto wide = [](draw random) { return (random.bits | 1ULL << 63U) & ~(1ULL << 10U); };
  return plan_copy<std::uint64_t>(p, wide, is_honest(p) ? all_bits : all_bits << 8U);
}

void check_every_bit(planner& p, const copying<std::uint64_t>& task) {
  check_each(p, task.y, [=](std::uint64_t i, verdict& found) {
    const std::uint64_t actual = task.y.result()[i];
    found.judge(i, static_cast<double>(actual), static_cast<double>(task.x[i]),
                actual == task.x[i]);
  });
}

void plan_copy_with_nans(planner& p, std::uint64_t first_nan, std::uint64_t written) {
  const auto x = p.input<float>("x", p.size(), [=](draw random) {
    return random.index < first_nan ? static_cast<float>(random.unit()) : NAN;
  });
  const auto y = p.output<float>("y", p.size());
  dispatch_keep_bits(p, x, y, written, all_bits);
  if constexpr (GB_ABI_MINOR > 0) {
    expect_copy(p, copying<float>{x, y});
  } else {
    // The 1.0 verdict fails any NaN that it is shown.
    check_each(p, y, [=](std::uint64_t i, verdict& found) {
      const float actual = y.result()[i];
      if (std::isnan(x[i])) {
        found.judge(i, 0, 0, std::isnan(actual));
      } else {
        found.compare(i, actual, exactly(x[i]));
      }
    });
  }
}

void dispatch_add_scaled(planner& p, buffer<float> x, buffer<float> y, float a) {
  p.dispatch(add_scaled_kernel(), x.size(), {x, y, a});
}

}  // namespace gpubench::gallery
