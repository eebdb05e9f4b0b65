// The kernel dialect's types and functions, for portable text compiled as C++.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#define GB_INLINE [[gnu::always_inline]] inline

namespace gpubench::portable {

template <class T, int Lanes>
struct lanes;

template <class T>
struct alignas(2 * sizeof(T)) lanes<T, 2> {
  using scalar = T;
  T x, y;
};

template <class T>
struct alignas(16) lanes<T, 4> {
  using scalar = T;
  T x, y, z, w;
};

template <class T>
inline constexpr int lane_count = 1;
template <class T, int Lanes>
inline constexpr int lane_count<lanes<T, Lanes>> = Lanes;

template <class... T>
concept any_vector = ((lane_count<T> > 1) || ...);

/// A vector's lane, or a scalar, which stands for every lane.
template <int Lane, class T>
GB_INLINE auto lane(const T& value) {
  if constexpr (lane_count<T> == 1) {
    return value;
  } else if constexpr (Lane == 0) {
    return value.x;
  } else if constexpr (Lane == 1) {
    return value.y;
  } else if constexpr (Lane == 2) {
    return value.z;
  } else {
    return value.w;
  }
}

/// Applies a scalar function to scalars, or lane by lane.
template <class Function, class... T>
GB_INLINE auto lanewise(Function function, const T&... values) {
  using result = decltype(function(lane<0>(values)...));
  if constexpr (!any_vector<T...>) {
    return function(values...);
  } else if constexpr (((lane_count<T> == 2) || ...)) {
    return lanes<result, 2>{function(lane<0>(values)...), function(lane<1>(values)...)};
  } else {
    return lanes<result, 4>{function(lane<0>(values)...), function(lane<1>(values)...),
                            function(lane<2>(values)...), function(lane<3>(values)...)};
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and names
#define GB_VECTOR_OPERATOR(op)                                    \
  template <class A, class B>                                     \
    requires any_vector<A, B>                                     \
  GB_INLINE auto operator op(const A& a, const B& b) {            \
    return lanewise([](auto p, auto q) { return p op q; }, a, b); \
  }                                                               \
  template <any_vector A, class B>                                \
  GB_INLINE A& operator op## = (A & a, const B& b) {              \
    return a = a op b;                                            \
  }
GB_VECTOR_OPERATOR(+)
GB_VECTOR_OPERATOR(-)
GB_VECTOR_OPERATOR(*)
GB_VECTOR_OPERATOR(/)
GB_VECTOR_OPERATOR(&)
GB_VECTOR_OPERATOR(|)
GB_VECTOR_OPERATOR(^)
GB_VECTOR_OPERATOR(<<)
GB_VECTOR_OPERATOR(>>)
#undef GB_VECTOR_OPERATOR

template <any_vector A>
GB_INLINE A operator-(const A& a) {
  return lanewise([](auto p) { return -p; }, a);
}

using gb_uint = std::uint32_t;

#define GB_VECTOR_TYPES(name, type)                                           \
  using gb_##name##2 = lanes<type, 2>;                                        \
  using gb_##name##4 = lanes<type, 4>;                                        \
  GB_INLINE gb_##name##2 gb_make_##name##2(type x, type y) { return {x, y}; } \
  GB_INLINE gb_##name##4 gb_make_##name##4(type x, type y, type z, type w) {  \
    return {x, y, z, w};                                                      \
  }                                                                           \
  GB_INLINE gb_##name##4 gb_splat_##name##4(type x) { return {x, x, x, x}; }  \
  template <class T>                                                          \
  GB_INLINE type gb_to_##name(T value) {                                      \
    return static_cast<type>(value);                                          \
  }                                                                           \
  template <class T>                                                          \
  GB_INLINE gb_##name##4 gb_to_##name##4(const lanes<T, 4>& value) {          \
    return lanewise([](T p) { return static_cast<type>(p); }, value);         \
  }
GB_VECTOR_TYPES(float, float)
GB_VECTOR_TYPES(double, double)
GB_VECTOR_TYPES(int, int)
GB_VECTOR_TYPES(uint, gb_uint)
#undef GB_VECTOR_TYPES

GB_INLINE float gb_as_float(gb_uint bits) { return std::bit_cast<float>(bits); }
GB_INLINE gb_uint gb_as_uint(float value) { return std::bit_cast<gb_uint>(value); }
GB_INLINE gb_float4 gb_as_float4(const gb_uint4& bits) { return std::bit_cast<gb_float4>(bits); }
GB_INLINE gb_uint4 gb_as_uint4(const gb_float4& value) { return std::bit_cast<gb_uint4>(value); }

#define GB_UNARY(name, expression)                             \
  template <class T>                                           \
  GB_INLINE T name(const T& value) {                           \
    return lanewise([](auto p) { return expression; }, value); \
  }
GB_UNARY(gb_abs, std::abs(p))
GB_UNARY(gb_floor, std::floor(p))
GB_UNARY(gb_ceil, std::ceil(p))
GB_UNARY(gb_rint, std::rint(p))
GB_UNARY(gb_sqrt, std::sqrt(p))
GB_UNARY(gb_rsqrt, 1 / std::sqrt(p))
GB_UNARY(gb_sin, std::sin(p))
GB_UNARY(gb_cos, std::cos(p))
GB_UNARY(gb_exp, std::exp(p))
GB_UNARY(gb_log, std::log(p))
#undef GB_UNARY
// NOLINTEND(bugprone-macro-parentheses)

template <class T>
GB_INLINE T gb_pow(const T& a, const T& b) {
  return lanewise([](auto p, auto q) { return std::pow(p, q); }, a, b);
}
template <class T>
GB_INLINE T gb_min(const T& a, const T& b) {
  return lanewise([](auto p, auto q) { return q < p ? q : p; }, a, b);
}
template <class T>
GB_INLINE T gb_max(const T& a, const T& b) {
  return lanewise([](auto p, auto q) { return p < q ? q : p; }, a, b);
}
template <class T>
GB_INLINE T gb_clamp(const T& value, const T& low, const T& high) {
  return gb_min(gb_max(value, low), high);
}
template <class T>
GB_INLINE T gb_mad(const T& a, const T& b, const T& c) {
  return a * b + c;
}
template <class T>
GB_INLINE T gb_select_less(const T& a, const T& b, const T& if_less, const T& otherwise) {
  return lanewise([](auto p, auto q, auto r, auto s) { return p < q ? r : s; }, a, b, if_less,
                  otherwise);
}
template <class T>
GB_INLINE bool gb_any_less(const lanes<T, 4>& a, const lanes<T, 4>& b) {
  return a.x < b.x || a.y < b.y || a.z < b.z || a.w < b.w;
}

template <class T>
GB_INLINE lanes<T, 4> gb_load4(const T* data, gb_uint index) {
  const T* first = data + std::uint64_t{4} * index;
  return {first[0], first[1], first[2], first[3]};
}
template <class T>
GB_INLINE void gb_store4(T* data, gb_uint index, const lanes<T, 4>& value) {
  T* first = data + std::uint64_t{4} * index;
  first[0] = value.x;
  first[1] = value.y;
  first[2] = value.z;
  first[3] = value.w;
}

}  // namespace gpubench::portable
