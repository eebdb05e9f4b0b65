// The ABI's element type for a C++ type.
#pragma once

#include <gpubench/base.h>

#include <array>
#include <bit>
#include <type_traits>

namespace gpubench {

/// Specialise it to give a half-precision type of your own GB_F16.
template <class T>
inline constexpr gb_element element_of = []() -> gb_element {
  if constexpr (std::is_integral_v<T>) {
    constexpr std::array<gb_element, 4> by_width{GB_I8, GB_I16, GB_I32, GB_I64};
    constexpr gb_element signed_type = by_width.at(std::countr_zero(sizeof(T)));
    return std::is_signed_v<T> ? signed_type : signed_type + 1;
  } else {
    return GB_OPAQUE;
  }
}();
template <>
inline constexpr gb_element element_of<float> = GB_F32;
template <>
inline constexpr gb_element element_of<double> = GB_F64;

}  // namespace gpubench
