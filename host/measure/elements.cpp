#include "measure/elements.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

namespace gpubench::measure {
namespace {

/// IEEE binary16, which C++20 lacks.
struct half {
  static constexpr int infinity = 0x7c00;
  std::uint16_t bits = 0;

  half() = default;
  explicit half(number value) {
    const int exponent = std::clamp(std::ilogb(value), -14, 16);
    const number code =
        1024.0L * (exponent + 14) + std::rint(std::ldexp(std::abs(value), 10 - exponent));
    bits = std::isnan(value) ? infinity + 512
                             : static_cast<std::uint16_t>(std::min<number>(code, infinity));
    if (std::signbit(value)) {
      bits |= 0x8000U;
    }
  }
  explicit operator number() const {
    const int code = bits % 0x8000;
    const int exponent = std::max(code / 1024, 1) - 15;
    const number magnitude = code > infinity ? NAN
                             : code == infinity
                                 ? INFINITY
                                 : std::ldexp(number(code - 1024 * (exponent + 14)), exponent - 10);
    return code == bits ? magnitude : -magnitude;
  }
};

/// Calls `visit` with a value of the type that stands for `type`.
template <class Visit>
void with_type(const element_type& type, const Visit& visit) {
  std::tuple<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
             std::int64_t, std::uint64_t, float, double>
      native;
  std::apply(
      [&]<class... T>(T... each) { ((element_of<T> == type.id ? visit(each) : void()), ...); },
      native);
  if (type.id == GB_F16) {
    visit(half());
  }
}

template <class Bits>
std::uint64_t find_poison_as(const std::byte* elements, std::uint64_t count) {
  const auto widened = [](std::uint64_t word) { return static_cast<Bits>(word << 32U | word); };
  const auto* first = reinterpret_cast<const Bits*>(elements);
  const auto is_poison = [&](Bits each) {
    return each == widened(first_poison) || each == widened(later_poison);
  };
  return std::find_if(first, first + count, is_poison) - first;
}

}  // namespace

number load(const element_type& type, const std::byte* element) {
  number value = 0;
  with_type(type, [&](auto held) {
    std::memcpy(static_cast<void*>(&held), element, sizeof held);
    value = static_cast<number>(held);
  });
  return value;
}

void store(const element_type& type, number value, std::byte* element) {
  with_type(type, [&]<class T>(T held) {
    held = static_cast<T>(value);
    std::memcpy(element, &held, sizeof held);
  });
}

std::uint64_t find_poison(const element_type& type, const std::byte* elements,
                          std::uint64_t count) {
  return type.kind != number_kind::floating ? count
         : type.bytes == 2                  ? find_poison_as<std::uint16_t>(elements, count)
         : type.bytes == 4                  ? find_poison_as<std::uint32_t>(elements, count)
                                            : find_poison_as<std::uint64_t>(elements, count);
}

}  // namespace gpubench::measure
