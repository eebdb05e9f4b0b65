#include "measure/elements.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "measure/escapes.hpp"

namespace gpubench::test {
namespace {

using namespace std::chrono_literals;

measure::number half_value(std::uint16_t bits) {
  return measure::load(*find_element(GB_F16), reinterpret_cast<const std::byte*>(&bits));
}

std::uint16_t half_bits(measure::number value) {
  std::uint16_t bits = 0;
  measure::store(*find_element(GB_F16), value, reinterpret_cast<std::byte*>(&bits));
  return bits;
}

}  // namespace

TEST_CASE("every f16 reads as its value, and is written back the same") {
  CHECK(half_value(0x3c00) == 1);
  CHECK(half_value(0xfbff) == -65504);
  CHECK(half_value(1) == 0x1p-24L);
  CHECK(half_bits(1e9) == 0x7c00);
  int differing = 0;
  for (unsigned bits = 0; bits <= UINT16_MAX; ++bits) {
    const measure::number value = half_value(static_cast<std::uint16_t>(bits));
    differing +=
        (std::isnan(value) ? std::isnan(half_value(half_bits(value))) : half_bits(value) == bits)
            ? 0
            : 1;
  }
  CHECK(differing == 0);
}

TEST_CASE("a 64-bit integer keeps its low bits") {
  std::uint64_t held = UINT64_MAX - 1;
  auto* element = reinterpret_cast<std::byte*>(&held);
  measure::store(*find_element(GB_U64), measure::load(*find_element(GB_U64), element) - 1, element);
  CHECK(held == UINT64_MAX - 2);
}

TEST_CASE("the poison is found among floating elements, and no other NaN is") {
  const std::array<std::uint32_t, 4> words{0x7fc00000, 0x7ff80000, measure::later_poison,
                                           measure::later_poison};
  const auto found = [&](gb_element id) {
    const element_type& type = *find_element(id);
    return measure::find_poison(type, reinterpret_cast<const std::byte*>(words.data()),
                                16 / type.bytes);
  };
  CHECK(found(GB_F16) == 4);
  CHECK(found(GB_F32) == 2);
  CHECK(found(GB_F64) == 1);
  CHECK(found(GB_U32) == 4);
}

TEST_CASE("the rates of real devices are possible, and a hundred times those are not") {
  CHECK_NOTHROW(measure::require_possible({.bytes = 4e10, .flops = 1e12}, 1ms));
  CHECK_THROWS_WITH(measure::require_possible({}, nanoseconds(0.08)),
                    doctest::Contains("less than any work"));
  CHECK_NOTHROW(measure::require_possible({.flops = 1e13, .arithmetic = "i8"}, 1ms));
  CHECK_THROWS_WITH(measure::require_possible({.bytes = 4e12}, 1ms),
                    doctest::Contains("4.00 PB/s"));
  CHECK_THROWS_WITH(measure::require_possible({.flops = 1e14}, 1ms),
                    doctest::Contains("100 PFLOP/s"));
}

}  // namespace gpubench::test
