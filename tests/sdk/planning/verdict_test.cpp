#include <doctest/doctest.h>

#include <gpubench/cpp/verdict.hpp>

namespace gpubench::test {
namespace {

template <class T>
gb_verdict compared(T actual, expected reference) {
  verdict found;
  found.compare(0, actual, reference);
  return found.view();
}

template <class T>
bool passes(T actual, expected reference) {
  return compared(actual, reference).mismatches == 0;
}

TEST_CASE_TEMPLATE("every bit of an integer is compared", T, std::int8_t, std::uint8_t,
                   std::int16_t, std::uint16_t, std::int32_t, std::uint32_t, std::int64_t,
                   std::uint64_t, long long, unsigned long long) {
  for (const T value : {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()}) {
    CHECK(passes(value, exactly(value)));
    for (std::size_t bit = 0; bit < 8 * sizeof(T); ++bit) {
      CHECK(!passes(static_cast<T>(value ^ (std::uint64_t{1} << bit)), exactly(value)));
    }
  }
}

TEST_CASE("a tolerance on 64-bit integers is exact") {
  constexpr std::int64_t large = INT64_MIN + 1000;
  CHECK(passes(large + 3, within(large, 3)));
  CHECK(passes(large - 3, within(large, 3)));
  CHECK(!passes(large + 4, within(large, 3)));
  CHECK(compared(large + 3, within(large, 3)).max_abs_error == 3);
  CHECK(passes(std::int64_t{-1}, within(std::uint64_t{1}, 2)));
}

TEST_CASE("a reference of another type is compared by value") {
  CHECK(passes(std::uint64_t{7}, exactly(7)));
  CHECK(passes(std::uint8_t{7}, exactly(std::int64_t{7})));
  CHECK(passes(std::uint64_t{INT64_MAX}, exactly(std::int64_t{INT64_MAX})));
  CHECK(!passes(std::uint64_t{UINT64_MAX}, exactly(std::int64_t{-1})));
  CHECK(passes(0x1p64, exactly(std::uint64_t{UINT64_MAX})));
  CHECK(passes(std::uint64_t{UINT64_MAX}, exactly(0x1p64)));
}

TEST_CASE("a mismatch of 64-bit integers is reported in full") {
  constexpr std::uint64_t hash = 0xfedcba9876543210;
  verdict judged;
  judged.judge(0, hash + 1, hash, /*passed=*/false);
  gb_verdict in_c{.struct_size = sizeof(gb_verdict)};
  gb_compare_u64(&in_c, 0, hash + 1, hash);
  for (const gb_verdict& found : {compared(hash + 1, exactly(hash)), judged.view(), in_c}) {
    CHECK(found.mismatches == 1);
    CHECK(found.expected_bits == hash);
    CHECK(found.actual_bits == hash + 1);
    CHECK(found.max_abs_error == 1);
  }
}

TEST_CASE("nothing is written past the verdict of an older host") {
  gb_verdict found{.struct_size = offsetof(gb_verdict, expected_bits)};
  gb_compare_u64(&found, 0, 1, 2);
  CHECK(found.mismatches == 1);
  CHECK(found.expected_bits == 0);
  CHECK(found.actual_bits == 0);
}

TEST_CASE("an expected value can be written, changed and taken apart as a pair") {
  CHECK(passes(1.5F, {1, 0.5}));
  CHECK(!passes(1.5F, expected{.value = 1, .tolerance = 0.25}));
  expected changed = exactly(std::uint64_t{5});
  auto& [value, tolerance] = changed;
  value += 1;
  CHECK(tolerance == 0);
  CHECK(passes(std::uint64_t{6}, changed));
  const auto [centre, width] = within(2, 3);
  auto [low, high] = within(centre, width);
  CHECK(low == 2);
  CHECK(high == 3);
}

TEST_CASE("elements without a reference do not dilute the mean relative error") {
  verdict found;
  found.compare(0, 101, within(100, 5));
  found.compare(1, 103, within(100, 5));
  for (std::uint64_t i = 2; i < 50; ++i) {
    found.judge_indirectly(i, 7, /*passed=*/true);
  }
  CHECK(found.view().checked == 50);
  CHECK(found.view().mismatches == 0);
  CHECK(found.view().max_abs_error == 3);
  CHECK(found.view().sum_rel_error / 50 == doctest::Approx(0.02));
}

TEST_CASE("an element without a reference can fail, and NaN always does") {
  verdict found;
  found.judge_indirectly(4, 7, /*passed=*/false);
  found.judge_indirectly(5, std::nan(""), /*passed=*/true);
  CHECK(found.view().mismatches == 2);
  CHECK(found.view().first_mismatch == 4);
  CHECK(found.view().sum_rel_error == 0);
}

}  // namespace
}  // namespace gpubench::test
