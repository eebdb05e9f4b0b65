#include <gpubench/cpp/highway.hpp>
// Highway first.
#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace vector_add::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using gpubench::buffer_argument;

void tuned(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  float* left = buffer_argument<float>(call, 0).data();
  const float* right = buffer_argument<const float>(call, 1).data();
  gpubench::HWY_NAMESPACE::map_elements(left, begin, end, [=](auto tag, std::uint64_t i) HWY_ATTR {
    return hn::Add(hn::LoadU(tag, left + i), hn::LoadU(tag, right + i));
  });
}

/// Aborts rather than throws, as no exception may leave a CPU function.
template <class T>
T& at(std::span<T> elements, std::uint64_t i) {
  if (i >= elements.size()) {
    std::abort();
  }
  return elements[i];
}

void checked(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const auto left = buffer_argument<float>(call, 0);
  const auto right = buffer_argument<const float>(call, 1);
  for (std::uint64_t i = begin; i < end; ++i) {
    at(left, i) += at(right, i);
  }
}

HWY_FLATTEN void iterator(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const auto left = buffer_argument<float>(call, 0).subspan(begin, end - begin);
  const auto right = buffer_argument<const float>(call, 1).subspan(begin, end - begin);
  // A lambda's type, unlike std::plus, gives each instruction set an instantiation of its own.
  std::transform(left.begin(), left.end(), right.begin(), left.begin(),
                 [](float a, float b) { return a + b; });
}

}  // namespace vector_add::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vector_add {
GB_HIGHWAY_ENTRIES(tuned)
GB_HIGHWAY_ENTRIES(checked)
GB_HIGHWAY_ENTRIES(iterator)
}  // namespace vector_add
#endif
