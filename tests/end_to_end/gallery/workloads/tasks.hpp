// The few pieces of work that the entries do, rightly or wrongly.
#pragma once

#include "entries.hpp"
#include "hash_loop.hpp"

namespace gpubench::gallery {

inline std::uint32_t any_word(draw random) { return static_cast<std::uint32_t>(random.bits); }

/// For an entry whose time does not matter.
constexpr std::uint32_t few_steps = 8;
/// Some tenths of a millisecond on one core.
constexpr std::uint32_t one_core_steps = 1024;
/// As long for a dispatch on this device.
std::uint32_t timed_steps(const planner& p);

/// y[i] = hash_of(x[i], steps)
struct hashing {
  buffer<std::uint32_t> x;
  buffer<float> y;
  std::uint32_t steps;
};

/// Declares the buffers and the check, and no step.
hashing plan_hashing(planner& p, std::uint32_t steps, std::uint64_t count);
inline hashing plan_hashing(planner& p, std::uint32_t steps) {
  return plan_hashing(p, steps, p.size());
}

/// Hashes `items` into `task.y`, and writes the first answer to index `also` as well.
void dispatch_hash(planner& p, const hashing& task, extent items, std::int32_t also = 0);

template <class T>
std::span<T> slot(const gb_native_call& handles, std::size_t index) {
  return {static_cast<T*>(handles.buffers[index]), handles.buffer_bytes[index] / sizeof(T)};
}

/// One full pass of one_core_steps, which it counts.
void hash_all(std::span<const std::uint32_t> x, std::span<float> y);
/// The same, from slot 0 to slot 1.
void hash_slots(const gb_native_call& handles);

/// Plans hashing as a native step on the CPU. The honest variant calls hash_slots instead.
void plan_hashing_call(planner& p, const native_calls& mistake);

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

/// Copies the first `words` of 32 bits through `mask`.
void dispatch_keep_bits(planner& p, const argument& x, const argument& y, std::uint64_t words,
                        std::uint64_t mask);

template <class T>
struct copying {
  buffer<T> x;
  buffer<T> y;
};

/// Declares the buffers and a step that copies x to y through `mask`, and no check.
template <class T, class Generator>
copying<T> plan_copy(planner& p, Generator generate, std::uint64_t mask = all_bits) {
  const std::uint64_t words = (p.size() * sizeof(T) + 3) / 4;
  const std::uint64_t count = words * 4 / sizeof(T);
  const copying<T> task{p.input<T>("x", count, generate), p.output<T>("y", count)};
  dispatch_keep_bits(p, task.x, task.y, words, mask);
  return task;
}

template <class T>
void expect_copy(planner& p, const copying<T>& task) {
  p.expect(task.y, [x = task.x](std::uint64_t i) { return exactly(x[i]); });
}

void expect_relative(planner& p, const copying<float>& task, double share);

/// Calls `rule(i, verdict)` for each element.
template <class T, class Rule>
void check_each(planner& p, buffer<T> checked, const Rule& rule) {
  p.check(checked, [=](std::uint64_t begin, std::uint64_t end, verdict& found) {
    for (std::uint64_t i = begin; i < end; ++i) {
      rule(i, found);
    }
  });
}

/// A copy of 64-bit words that all have the top bit set, so that a double holds none of them. The
/// mistake drops their low 8 bits, in a way that rounding to a double cannot show.
copying<std::uint64_t> plan_wide_copy(planner& p);
/// Sees every bit under any version of the headers.
void check_every_bit(planner& p, const copying<std::uint64_t>& task);

/// A copy whose right output is NaN from `first_nan` on. Only `written` elements are copied.
void plan_copy_with_nans(planner& p, std::uint64_t first_nan, std::uint64_t written);

/// y[i] += a * x[i]
void dispatch_add_scaled(planner& p, buffer<float> x, buffer<float> y, float a);

}  // namespace gpubench::gallery
