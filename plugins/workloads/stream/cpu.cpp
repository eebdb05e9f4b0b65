#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <hwy/cache_control.h>

#include <array>

#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace stream::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using gpubench::buffer_argument;
using gpubench::value_argument;

/// An ordinary store first reads the line that it overwrites, which costs a triad a quarter of its
/// traffic.
template <class T, class Compute>
HWY_INLINE void store_all(T* target, std::uint64_t begin, std::uint64_t end, bool bypass_cache,
                          Compute compute) {
  if (bypass_cache) {
    const hn::ScalableTag<T> whole;
    // Streaming stores must be aligned, which a backend's memory need not be.
    const std::uint64_t ahead = -reinterpret_cast<std::uintptr_t>(target + begin) / sizeof(T);
    const std::uint64_t aligned = std::min(end, begin + ahead % hn::Lanes(whole));
    gpubench::HWY_NAMESPACE::map_elements(target, begin, aligned, compute);
    for (begin = aligned; begin + hn::Lanes(whole) <= end; begin += hn::Lanes(whole)) {
      hn::Stream(compute(whole, begin), whole, target + begin);
    }
    hwy::FlushStream();
  }
  gpubench::HWY_NAMESPACE::map_elements(target, begin, end, compute);
}

template <class T>
void map(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const T* a = buffer_argument<const T>(call, 0).data();
  const T* b = buffer_argument<const T>(call, 1).data();
  const std::span result = buffer_argument<T>(call, 2);
  const auto factor = value_argument<T>(call, 3);
  const auto store = [&](auto compute) HWY_ATTR {
    store_all(result.data(), begin * map_block, std::min(end * map_block, result.size()),
              value_argument<std::uint32_t>(call, 5) != 0, compute);
  };
  switch (value_argument<operation>(call, 4)) {
    case operation::copy:
      return store([=](auto tag, std::uint64_t i) HWY_ATTR { return hn::LoadU(tag, a + i); });
    case operation::mul:
      return store([=](auto tag, std::uint64_t i)
                       HWY_ATTR { return hn::Mul(hn::Set(tag, factor), hn::LoadU(tag, a + i)); });
    case operation::add:
      return store([=](auto tag, std::uint64_t i)
                       HWY_ATTR { return hn::Add(hn::LoadU(tag, a + i), hn::LoadU(tag, b + i)); });
    default:
      return store([=](auto tag, std::uint64_t i) HWY_ATTR {
        return hn::MulAdd(hn::Set(tag, factor), hn::LoadU(tag, b + i), hn::LoadU(tag, a + i));
      });
  }
}

template <bool Products, class T>
T sum_of(const T* a, const T* b, std::uint64_t begin, std::uint64_t end) {
  const hn::ScalableTag<T> whole;
  const std::uint64_t lanes = hn::Lanes(whole);
  std::array<hn::Vec<decltype(whole)>, sum_chains> chains;
  for (auto& chain : chains) {
    chain = hn::Zero(whole);
  }
  while (begin + sum_chains * lanes <= end) {
    for (auto& chain : chains) {
      const auto left = hn::LoadU(whole, a + begin);
      chain =
          Products ? hn::MulAdd(left, hn::LoadU(whole, b + begin), chain) : hn::Add(left, chain);
      begin += lanes;
    }
  }
  auto all = hn::Zero(whole);
  for (const auto& chain : chains) {
    all = hn::Add(all, chain);
  }
  T sum = hn::GetLane(hn::SumOfLanes(whole, all));
  for (; begin < end; ++begin) {
    sum += Products ? a[begin] * b[begin] : a[begin];
  }
  return sum;
}

template <class T>
void sum(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const std::span a = buffer_argument<const T>(call, 0);
  const T* b = buffer_argument<const T>(call, 1).data();
  const std::span sums = buffer_argument<T>(call, 2);
  const auto add_up =
      value_argument<std::uint32_t>(call, 3) != 0 ? sum_of<true, T> : sum_of<false, T>;
  for (std::uint64_t i = begin; i < end; ++i) {
    sums[i] = add_up(a.data(), b, i * sum_block, std::min((i + 1) * sum_block, a.size()));
  }
}

constexpr auto& map_f32 = map<float>;
constexpr auto& map_f64 = map<double>;
constexpr auto& sum_f32 = sum<float>;
constexpr auto& sum_f64 = sum<double>;

}  // namespace stream::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stream {
GB_HIGHWAY_ENTRIES(map_f32)
GB_HIGHWAY_ENTRIES(map_f64)
GB_HIGHWAY_ENTRIES(sum_f32)
GB_HIGHWAY_ENTRIES(sum_f64)
}  // namespace stream
#endif
