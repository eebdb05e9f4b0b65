#include "config/numbers.hpp"

#include "base/error.hpp"
#include "base/text/units.hpp"
#include "support/property.hpp"

namespace gpubench::test {

TEST_CASE("any size reads back from the way it is shown") {
  check_property([] {
    const std::uint64_t size = any_of(1, 1U << 30U) << any_of(0, 32);
    RC_ASSERT(config::parse_size(text::size(size)) == size);
    RC_ASSERT(config::parse_size(std::to_string(size)) == size);
    RC_ASSERT(config::parse_size(std::to_string(size) + ".0") == size);
  });
}

TEST_CASE("a decimal with a suffix is exact") {
  check_property([] {
    const std::uint64_t thousandths = any_of(1000, 999'999'999);
    std::string typed = std::to_string(thousandths);
    typed.insert(typed.size() - 3, ".");
    RC_ASSERT(config::parse_size(typed + *rc::gen::element<std::string>("k", "K", " k", "e3")) ==
              thousandths);
  });
}

TEST_CASE("any text is a size or is refused") {
  check_property([](const std::string& typed) {
    try {
      RC_ASSERT(config::parse_size(typed) >= 1U);
    } catch (const bad_input& error) {
      RC_ASSERT(error.what()[0] == '\'');
    }
  });
}

TEST_CASE("sizes that are not sizes are refused with the cause") {
  for (const auto& [typed, cause] : {std::pair{"10.5", "whole"},
                                     {"0", "smallest"},
                                     {"-4", "negative"},
                                     {"64KiB", "bytes"},
                                     {"024", "separators"},
                                     {"1e30", "range"},
                                     {"1e99999", "range"},
                                     {"9000000Ti", "range"},
                                     {"nan", "not a number"},
                                     {"", "not a number"},
                                     {"4x", "not a number"},
                                     {"1.0001k", "whole"}}) {
    CHECK_THROWS_WITH_AS(config::parse_size(typed), doctest::Contains(cause), bad_input);
  }
}

TEST_CASE("a range rises from its start and stays within its end") {
  check_property([] {
    const std::uint64_t from = any_of(1, 1000);
    const std::uint64_t to = from + any_of(0, 1'000'000);
    const auto sizes = config::size_range(from, to, 1 + static_cast<double>(any_of(1, 300)) / 100);
    RC_ASSERT(sizes.front() == from);
    RC_ASSERT(sizes.back() <= to);
    RC_ASSERT(std::ranges::adjacent_find(sizes, std::greater_equal()) == sizes.end());
  });
  CHECK(config::size_range(1000, 1'000'000, 10) ==
        std::vector<std::uint64_t>{1000, 10'000, 100'000, 1'000'000});
}

TEST_CASE("a range reaches an end that it misses only by its factor's rounding") {
  for (const double root_of_ten : {3.16, 3.162, 3.1623, 3.17}) {
    const auto sizes = config::size_range(1000, 1'000'000, root_of_ten);
    CHECK(sizes.size() == 7);
    CHECK(sizes.back() == 1'000'000);
  }
  CHECK(config::size_range(1024, 1U << 20U, 1.414).back() == 1U << 20U);
  CHECK(config::size_range(1000, 1'020'000, 2).back() == 512'000);
  CHECK(config::size_range(1000, 3400, 1.5).back() == 3375);
  CHECK(config::size_range(1000, 900'000, 3.1623).back() == 316'239);
}

}  // namespace gpubench::test
