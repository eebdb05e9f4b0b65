// The ABI's element types: what each one is, and which one a C++ type has.
#pragma once

#include <gpubench/base.h>

#include <array>
#include <cstdint>
#include <type_traits>

namespace gpubench {

enum class number_kind { none, signed_integer, unsigned_integer, floating };

struct element_type {
  gb_element id;
  const char* name;     ///< as results spell it
  std::uint32_t bytes;  ///< 0 where the buffer states it
  number_kind kind;
  const char* portable_name = nullptr;  ///< the stem of its types in portable text, if it has any
};

inline constexpr std::array<element_type, 12> element_types{{
    {GB_OPAQUE, "opaque", 0, number_kind::none},
    {GB_I8, "i8", 1, number_kind::signed_integer},
    {GB_U8, "u8", 1, number_kind::unsigned_integer},
    {GB_I16, "i16", 2, number_kind::signed_integer},
    {GB_U16, "u16", 2, number_kind::unsigned_integer},
    {GB_I32, "i32", 4, number_kind::signed_integer, "int"},
    {GB_U32, "u32", 4, number_kind::unsigned_integer, "uint"},
    {GB_I64, "i64", 8, number_kind::signed_integer},
    {GB_U64, "u64", 8, number_kind::unsigned_integer},
    {GB_F16, "f16", 2, number_kind::floating},
    {GB_F32, "f32", 4, number_kind::floating, "float"},
    {GB_F64, "f64", 8, number_kind::floating, "double"},
}};

/// Null for a type that is newer than these headers.
constexpr const element_type* find_element(gb_element id) {
  for (const element_type& each : element_types) {
    if (each.id == id) {
      return &each;
    }
  }
  return nullptr;
}

/// Specialise it to give a half-precision type of your own GB_F16.
template <class T>
inline constexpr gb_element element_of = []() -> gb_element {
  const number_kind kind = std::is_floating_point_v<T> ? number_kind::floating
                           : !std::is_integral_v<T>    ? number_kind::none
                           : std::is_signed_v<T>       ? number_kind::signed_integer
                                                       : number_kind::unsigned_integer;
  for (const element_type& each : element_types) {
    if (each.kind == kind && each.bytes == sizeof(T)) {
      return each.id;
    }
  }
  return GB_OPAQUE;
}();

}  // namespace gpubench
