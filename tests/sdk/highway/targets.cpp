#include <gpubench/cpp/highway.hpp>
// Highway first.
#include <hwy/targets.h>

#include <array>

#include "targets.hpp"

HWY_BEFORE_NAMESPACE();
namespace targets::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void report(const gb_cpu_call* call, std::uint64_t /*begin*/, std::uint64_t /*end*/) {
  const hn::ScalableTag<float> whole;
  // An array of vectors has an implicit constructor, which gets no target attribute.
  std::array<hn::Vec<decltype(whole)>, 2> ones;
  for (auto& each : ones) {
    each = hn::Set(whole, 1);
  }
  *static_cast<target*>(call->arguments[0]) = {
      hwy::TargetName(HWY_TARGET), hn::GetLane(hn::SumOfLanes(whole, hn::Mul(ones[0], ones[1])))};
}

}  // namespace targets::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace targets {
GB_HIGHWAY_ENTRIES(report)
}
#endif
