#include "stats/spread.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "stats/samples.hpp"

namespace gpubench::test {

TEST_CASE("the variance of a median is what simulation gives") {
  constexpr int trials = 20'000;  // knows a variance to 1%
  std::mt19937_64 random(5);
  std::normal_distribution normal;
  for (std::size_t count = 1; count <= 12; ++count) {
    double squares = 0;
    for (int trial = 0; trial < trials; ++trial) {
      std::vector<double> values(count);
      std::ranges::generate(values, [&] { return normal(random); });
      squares += std::pow(stats::median(values), 2);
    }
    CHECK(squares / trials / stats::median_variance(count) ==
          doctest::Approx(1).epsilon(0.035).scale(0));
  }
}

}  // namespace gpubench::test
