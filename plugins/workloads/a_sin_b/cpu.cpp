#include <gpubench/cpp/highway.hpp>
// Highway first.
#include "cpu.hpp"
#include "tabulated_sine.hpp"

HWY_BEFORE_NAMESPACE();
namespace a_sin_b::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The kernels' sines, on Highway's vectors.
#define GB_FUNCTION      \
  template <class LANES> \
  HWY_INLINE
#define GB_F64(literal) literal
#define SPLAT(scalar) hn::Set(hn::DFromV<LANES>(), scalar)
#define gb_mad hn::MulAdd
namespace f32 {
#include "kernels/sine_f32.gbk"
}
namespace f64 {
#include "kernels/sine_f64.gbk"
}

template <class T>
HWY_INLINE void tuned(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const T* a = gpubench::buffer_argument<const T>(call, 0).data();
  const T* b = gpubench::buffer_argument<const T>(call, 1).data();
  T* result = gpubench::buffer_argument<T>(call, 2).data();
  gpubench::HWY_NAMESPACE::map_elements(
      result, begin, end, [=](auto tag, std::uint64_t i) HWY_ATTR {
        if constexpr (std::is_same_v<T, float> && HWY_TARGET == HWY_SCALAR) {
          return hn::Set(tag, a[i] * tabulated_sine(b[i]));
        } else if constexpr (std::is_same_v<T, float>) {
          return hn::LoadU(tag, a + i) * f32::sine(hn::LoadU(tag, b + i));
        } else {
          return hn::LoadU(tag, a + i) * f64::sine(hn::LoadU(tag, b + i));
        }
      });
}

HWY_FLATTEN void tuned_f32(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  tuned<float>(call, begin, end);
}

HWY_FLATTEN void tuned_f64(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  tuned<double>(call, begin, end);
}

}  // namespace a_sin_b::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace a_sin_b {
GB_HIGHWAY_ENTRIES(tuned_f32)
GB_HIGHWAY_ENTRIES(tuned_f64)
}  // namespace a_sin_b
#endif
