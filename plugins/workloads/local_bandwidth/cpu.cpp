#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <array>

#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace local_bandwidth::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using gpubench::buffer_argument;
using gpubench::value_argument;

void sum_columns(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  const std::uint32_t* table = buffer_argument<const std::uint32_t>(call, 0).data();
  const std::span sums = buffer_argument<std::uint32_t>(call, 1);
  const auto stride_words = value_argument<std::uint32_t>(call, 2);
  const auto visits = value_argument<std::uint32_t>(call, 3);

  const hn::CappedTag<std::uint32_t, line_words> tag;
  const std::uint64_t stop = std::min(end * line_words, sums.size());
  for (std::uint64_t i = begin * line_words; i < stop; i += hn::Lanes(tag)) {
    std::array<hn::Vec<decltype(tag)>, rows> by_row;
    for (auto& each : by_row) {
      each = hn::Zero(tag);
    }
    std::uint64_t place = call->first_item[0] * line_words + i;
#pragma GCC unroll 2
    for (std::uint32_t visit = 0; visit < visits; ++visit, place += stride_words) {
      const std::uint32_t* column = table + place % width_words;
      for (std::uint64_t row = 0; row < rows; ++row) {
        by_row[row] = hn::Add(by_row[row], hn::LoadU(tag, column + row * pitch_words));
      }
    }
    auto sum = hn::Zero(tag);
    for (const auto& each : by_row) {
      sum = hn::Add(sum, each);
    }
    std::array<std::uint32_t, line_words> lanes;
    hn::StoreU(sum, tag, lanes.data());
    std::copy_n(lanes.begin(), std::min<std::uint64_t>(hn::Lanes(tag), stop - i), &sums[i]);
  }
}

}  // namespace local_bandwidth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace local_bandwidth {
GB_HIGHWAY_ENTRIES(sum_columns)
}  // namespace local_bandwidth
#endif
