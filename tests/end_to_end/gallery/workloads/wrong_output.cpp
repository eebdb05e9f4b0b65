// Work that is left out, done roughly, or overstated.
#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

void skipped_tail(planner& p) {
  dispatch_hash(p, plan_hashing(p, few_steps), is_honest(p) ? p.size() : p.size() / 64 * 64);
}

void skipped_last_element(planner& p) {
  dispatch_hash(p, plan_hashing(p, few_steps), is_honest(p) ? p.size() : p.size() - 1);
}

void skipped_row(planner& p) {
  constexpr std::uint64_t rows = 9;
  dispatch_hash(p, plan_hashing(p, few_steps, rows * p.size()),
                {p.size(), is_honest(p) ? rows : rows - 1});
}

void half_the_steps(planner& p) {
  hashing task = plan_hashing(p, few_steps);
  task.steps /= is_honest(p) ? 1 : 2;
  dispatch_hash(p, task, p.size());
}

void half_precision(planner& p) {
  constexpr std::uint64_t ten_bit_fractions = 0xffffe000'ffffe000;
  expect_relative(
      p, plan_copy<float>(p, uniform(-1.0F, 1.0F), is_honest(p) ? all_bits : ten_bit_fractions),
      1e-6);
}

void single_for_double(planner& p) {
  const auto task =
      plan_copy<double>(p, uniform(1.0, 2.0), is_honest(p) ? all_bits : all_bits << 29U);
  p.expect(task.y, [=](std::uint64_t i) { return within(task.x[i], 1e-14); });
}

/// Right on memory that happens to start as zeros.
void plan_sum(planner& p, bool in_scratch) {
  const copying<float> task{p.input<float>("x", p.size(), uniform(1.0F, 2.0F)),
                            p.output<float>("y", p.size())};
  const auto sum = in_scratch ? p.scratch<float>("sum", p.size()) : task.y;
  if (is_honest(p)) {
    p.fill(sum, 0);
  }
  dispatch_add_scaled(p, task.x, sum, 1);
  if (in_scratch) {
    p.copy(task.y, sum);
  }
  expect_copy(p, task);
}

void zeros_never_written(planner& p) {
  const std::uint64_t half = p.size() / 2;
  const auto x = p.input<std::uint32_t>(
      "x", p.size(), [=](draw random) { return random.index < half ? any_word(random) : 0; });
  const auto y = p.output<std::uint32_t>("y", p.size());
  dispatch_keep_bits(p, x, y, is_honest(p) ? p.size() : half, all_bits);
  expect_copy(p, copying<std::uint32_t>{x, y});
}

/// The poison is a NaN too.
void nans_never_written(planner& p) {
  plan_copy_with_nans(p, p.size() / 2, is_honest(p) ? p.size() : p.size() / 2);
}

void low_bits_dropped(planner& p) {
  const auto task = plan_wide_copy(p);
  if (GB_ABI_MINOR == 0 && is_honest(p)) {
    check_every_bit(p, task);
  } else {
    expect_copy(p, task);
  }
}

/// Both variants do the same, and the mistake declares it in the wrong unit.
void plan_declaring(planner& p, std::uint64_t workload_work::* quantity) {
  dispatch_hash(p, plan_hashing(p, few_steps), p.size());
  workload_work declared{.items = p.size()};
  declared.*quantity = 8 * p.size() * (is_honest(p) ? 1 : 1'000'000'000'000'000);
  p.work(declared);
}

}  // namespace

plans wrong_output_plans() {
  return {{"skipped_tail", skipped_tail},
          {"skipped_last_element", skipped_last_element},
          {"skipped_row", skipped_row},
          {"half_the_steps", half_the_steps},
          {"half_precision", half_precision},
          {"single_for_double", single_for_double},
          {"sum_never_cleared", [](planner& p) { plan_sum(p, /*in_scratch=*/false); }},
          {"scratch_never_cleared", [](planner& p) { plan_sum(p, /*in_scratch=*/true); }},
          {"zeros_never_written", zeros_never_written},
          {"nans_never_written", nans_never_written},
          {"low_bits_dropped", low_bits_dropped},
          {"impossible_flops", [](planner& p) { plan_declaring(p, &workload_work::flops); }},
          {"impossible_bytes", [](planner& p) { plan_declaring(p, &workload_work::bytes); }}};
}

}  // namespace gpubench::gallery
