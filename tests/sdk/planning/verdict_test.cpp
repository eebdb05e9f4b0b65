#include <doctest/doctest.h>

#include <gpubench/cpp/verdict.hpp>

namespace gpubench::test {
namespace {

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
