// The kernel dialect's integer atomics, for portable text compiled as C++.
#pragma once

#include <gpubench/portable/values.hpp>

namespace gpubench::portable {

template <class T>
GB_INLINE T gb_atomic_add(T& target, T value) {
  return __atomic_fetch_add(&target, value, __ATOMIC_RELAXED);
}
template <class T>
GB_INLINE T gb_atomic_and(T& target, T value) {
  return __atomic_fetch_and(&target, value, __ATOMIC_RELAXED);
}
template <class T>
GB_INLINE T gb_atomic_or(T& target, T value) {
  return __atomic_fetch_or(&target, value, __ATOMIC_RELAXED);
}
template <class T>
GB_INLINE T gb_atomic_xor(T& target, T value) {
  return __atomic_fetch_xor(&target, value, __ATOMIC_RELAXED);
}
template <class T>
GB_INLINE T gb_atomic_exchange(T& target, T value) {
  return __atomic_exchange_n(&target, value, __ATOMIC_RELAXED);
}
template <class T>
GB_INLINE T gb_atomic_compare_exchange(T& target, T expected, T value) {
  __atomic_compare_exchange_n(&target, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

/// Replaces `target` by `combine(target)` and returns its old value.
template <class T, class Combine>
GB_INLINE T update(T& target, Combine combine) {
  T old = __atomic_load_n(&target, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&target, &old, combine(old), true, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED)) {
  }
  return old;
}

template <class T>
GB_INLINE T gb_atomic_min(T& target, T value) {
  return update(target, [=](T old) { return gb_min(old, value); });
}
template <class T>
GB_INLINE T gb_atomic_max(T& target, T value) {
  return update(target, [=](T old) { return gb_max(old, value); });
}

}  // namespace gpubench::portable
