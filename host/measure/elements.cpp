#include "measure/elements.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

namespace gpubench::measure {
namespace {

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
    visit(_Float16{});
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
