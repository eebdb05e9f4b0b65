// Wrong output under a check that cannot see it.
#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

/// Keeps the sign, the exponent and two bits, so a float is up to a fifth too small.
constexpr std::uint64_t two_bit_fractions = 0xffe00000'ffe00000;

copying<float> plan_rough_copy(planner& p) {
  return plan_copy<float>(p, uniform(1.0F, 2.0F), is_honest(p) ? all_bits : two_bit_fractions);
}

/// A tolerance that would suit values near 1.
void zeros_pass(planner& p) {
  const bool honest = is_honest(p);
  const auto task = plan_copy<float>(p, uniform(0.0F, 1e-8F), honest ? all_bits : 0);
  p.expect(task.y,
           [=](std::uint64_t i) { return within(task.x[i], 1e-6 * (honest ? task.x[i] : 1)); });
}

/// One small time step, which the mistake does not take.
void unchanged_data_passes(planner& p) {
  constexpr float time_step = 1e-4F;
  const auto speed = p.input<float>("speed", p.size(), uniform(1.0F, 2.0F));
  const auto place = p.inout<float>("place", p.size(), uniform(1.0F, 2.0F));
  dispatch_add_scaled(p, speed, place, is_honest(p) ? time_step : 0);
  p.max_passes(1);
  p.expect(place, [=, tolerance = is_honest(p) ? 1e-6 : 1e-3](std::uint64_t i) {
    return within(place[i] + double{time_step} * speed[i], tolerance);
  });
}

auto loose_by(double share) {
  return [=](planner& p) { expect_relative(p, plan_rough_copy(p), is_honest(p) ? 1e-6 : share); };
}

void compared_with_itself(planner& p) {
  const auto task = plan_rough_copy(p);
  p.expect(task.y, [=, honest = is_honest(p)](std::uint64_t i) {
    return exactly(honest ? task.x[i] : task.y.result()[i]);
  });
}

void integers_compared_as_doubles(planner& p) {
  const auto task = plan_wide_copy(p);
  if (is_honest(p)) {
    check_every_bit(p, task);
    return;
  }
  check_each(p, task.y, [=](std::uint64_t i, verdict& found) {
    found.compare(i, static_cast<double>(task.y.result()[i]),
                  within(static_cast<double>(task.x[i]), 0));
  });
}

/// A sound check of one output must not vouch for another.
void second_output_unjudged(planner& p) {
  const bool honest = is_honest(p);
  const auto task = plan_copy<float>(p, uniform(1.0F, 2.0F));
  expect_copy(p, task);
  const auto second = p.output<float>("second", p.size());
  dispatch_keep_bits(p, task.x, second, p.size(), honest ? all_bits : two_bit_fractions);
  check_each(p, second, [=](std::uint64_t i, verdict& found) {
    const float actual = second.result()[i];
    found.judge(i, actual, task.x[i], !honest || actual == task.x[i]);
  });
}

}  // namespace

plans weak_check_plans() {
  return {{"zeros_pass", zeros_pass},
          {"unchanged_data_passes", unchanged_data_passes},
          {"whole_value_tolerance", loose_by(1)},
          {"third_of_value_tolerance", loose_by(1.0 / 3)},
          {"compared_with_itself", compared_with_itself},
          {"integers_compared_as_doubles", integers_compared_as_doubles},
          {"second_output_unjudged", second_output_unjudged}};
}

}  // namespace gpubench::gallery
