#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <array>

#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace peak_compute::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using gpubench::buffer_argument;
using gpubench::value_argument;

/// Advances `cpu_vectors` vectors of chains in place.
template <class T>
HWY_INLINE void advance(T* chains, T factor, T addend, std::int32_t steps) {
  const hn::ScalableTag<T> tag;
  const auto factors = hn::Set(tag, factor);
  const auto addends = hn::Set(tag, addend);
  std::array<hn::Vec<decltype(tag)>, cpu_vectors> x;
  for (std::uint64_t k = 0; k < cpu_vectors; ++k) {
    x[k] = hn::LoadU(tag, chains + k * hn::Lanes(tag));
  }
#pragma GCC unroll 4
  for (std::int32_t step = 0; step < steps; ++step) {
    for (auto& each : x) {
      if constexpr (std::is_integral_v<T>) {
        each = hn::Add(hn::Mul(each, factors), addends);
      } else {
        each = hn::MulAdd(each, factors, addends);
      }
    }
  }
  for (std::uint64_t k = 0; k < cpu_vectors; ++k) {
    hn::StoreU(x[k], tag, chains + k * hn::Lanes(tag));
  }
}

template <class T>
void run(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const std::span seeds = buffer_argument<const T>(call, 0);
  const std::span result = buffer_argument<T>(call, 1);
  constexpr std::uint64_t together = cpu_vectors * hn::MaxLanes(hn::ScalableTag<T>());
  const std::uint64_t stop = std::min(end * cpu_chains, seeds.size());
  for (std::uint64_t first = begin * cpu_chains; first < stop; first += together) {
    const std::uint64_t count = std::min(together, stop - first);
    std::array<T, together> chains{};
    std::copy_n(&seeds[first], count, chains.begin());
    advance(chains.data(), value_argument<T>(call, 2), value_argument<T>(call, 3),
            value_argument<std::int32_t>(call, 4));
    std::copy_n(chains.begin(), count, &result[first]);
  }
}

constexpr auto& run_f32 = run<float>;
constexpr auto& run_f64 = run<double>;
constexpr auto& run_i32 = run<std::uint32_t>;

}  // namespace peak_compute::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace peak_compute {
GB_HIGHWAY_ENTRIES(run_f32)
GB_HIGHWAY_ENTRIES(run_f64)
GB_HIGHWAY_ENTRIES(run_i32)
}  // namespace peak_compute
#endif
