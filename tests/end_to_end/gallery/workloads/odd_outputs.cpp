// Right outputs and sound checks that look like wrong or weak ones.
#include "tasks.hpp"

namespace gpubench {
namespace gallery {

/// Only positive, normal values.
struct float16 {
  std::uint16_t bits;

  explicit operator double() const { return std::ldexp(1024 + (bits & 1023), (bits >> 10) - 25); }
};

}  // namespace gallery

template <>
inline constexpr gb_element element_of<gallery::float16> = GB_F16;

}  // namespace gpubench

namespace gpubench::gallery {
namespace {

template <class T>
auto copy_of(T (*generate)(draw)) {
  return [=](planner& p) { expect_copy(p, plan_copy<T>(p, generate)); };
}

void one_element(planner& p) {
  dispatch_hash(p, plan_hashing(p, few_steps, 1), 1);
  p.work({.items = 1});
}

void rightly_all_zero(planner& p) {
  const auto task = plan_copy<float>(p, uniform(1.0F, 2.0F), 0);
  p.expect(task.y, [](std::uint64_t) { return within(0, 1e-6); });
}

/// As "not found" from a search.
std::int32_t minus_one(draw /*random*/) { return -1; }

/// No force acts, so nothing moves.
void rightly_unchanged(planner& p) {
  const auto force = p.input<float>("force", p.size(), [](draw) { return 0.0F; });
  const auto speed = p.inout<float>("speed", p.size(), uniform(1.0F, 2.0F));
  dispatch_add_scaled(p, force, speed, 1);
  p.expect(speed, [=](std::uint64_t i) { return within(speed[i], 1e-6); });
}

void one_nonzero_element(planner& p) {
  const auto task = plan_copy<float>(p, [](draw random) {
    return random.index == 137 ? static_cast<float>(1 + random.unit()) : 0;
  });
  p.expect(task.y, [=](std::uint64_t i) { return within(task.x[i], 1e-6); });
}

void pixels_within_one(planner& p) {
  const auto task = plan_copy<std::uint8_t>(p, uniform<std::uint8_t>(0, 255), 0xfefefefe'fefefefe);
  p.expect(task.y, [=](std::uint64_t i) { return within(task.x[i], 1); });
}

std::uint32_t truth_value(draw random) { return any_word(random) & 1U; }

/// As the distance to a node that cannot be reached.
float often_infinite(draw random) {
  return random.index % 3 == 0 ? INFINITY : static_cast<float>(random.unit());
}

float subnormal(draw random) { return std::bit_cast<float>(any_word(random) >> 10U); }

void values_of_every_scale(planner& p) {
  const auto any_scale = [](draw random) {
    return static_cast<float>(std::exp2(200 * random.unit() - 100));
  };
  expect_relative(p, plan_copy<float>(p, any_scale), 1e-6);
}

void f16_output(planner& p) {
  const auto from_1_to_4 = [](draw random) {
    return float16{static_cast<std::uint16_t>(0x3c00 + random.bits % 2048)};
  };
  const auto task = plan_copy<float16>(p, from_1_to_4);
  check_each(p, task.y, [=](std::uint64_t i, verdict& found) {
    const auto reference = static_cast<double>(task.x[i]);
    found.compare(i, static_cast<double>(task.y.result()[i]), within(reference, 2e-3 * reference));
  });
}

/// The check rightly ignores the padding, and the last bits of the distance.
void struct_output(planner& p) {
  struct hit {
    float distance;
    std::uint32_t target;
    std::uint32_t padding;
  };
  const auto task = plan_copy<hit>(p, [](draw random) {
    return hit{static_cast<float>(1 + random.unit()), any_word(random.next()), 0};
  });
  check_each(p, task.y, [=](std::uint64_t i, verdict& found) {
    const hit actual = task.y.result()[i];
    const hit reference = task.x[i];
    found.judge(
        i, actual.distance, reference.distance,
        actual.target == reference.target && std::abs(actual.distance - reference.distance) < 1e-5);
  });
}

/// As after a compaction by atomics: the check reads the whole output once, in prepare_check.
void output_in_any_order(planner& p) {
  const auto task = plan_copy<std::uint32_t>(p, any_word);
  const auto sorted = std::make_shared<std::array<std::vector<std::uint32_t>, 2>>();
  p.prepare_check([=] {
    (*sorted)[0].assign(task.y.result().begin(), task.y.result().end());
    (*sorted)[1].assign(task.x.initial().begin(), task.x.initial().end());
    std::ranges::for_each(*sorted, std::ranges::sort);
  });
  check_each(p, task.y, [=](std::uint64_t i, verdict& found) {
    found.compare(i, static_cast<double>((*sorted)[0][i]), within((*sorted)[1][i], 0));
  });
}

}  // namespace

plans odd_output_plans() {
  return {{"one_element", one_element},
          {"rightly_all_zero", rightly_all_zero},
          {"rightly_all_ones", copy_of(minus_one)},
          {"rightly_unchanged", rightly_unchanged},
          {"one_nonzero_element", one_nonzero_element},
          {"pixels_within_one", pixels_within_one},
          {"truth_values", copy_of(truth_value)},
          {"expected_nan", [](planner& p) { plan_copy_with_nans(p, p.size() / 2, p.size()); }},
          {"expected_infinity", copy_of(often_infinite)},
          {"subnormal_values", copy_of(subnormal)},
          {"values_of_every_scale", values_of_every_scale},
          {"f16_output", f16_output},
          {"struct_output", struct_output},
          {"output_in_any_order", output_in_any_order}};
}

}  // namespace gpubench::gallery
