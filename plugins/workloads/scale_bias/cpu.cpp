#include <gpubench/cpp/highway.hpp>
// Highway first.
#include "cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace scale_bias::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void tuned(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  float* values = gpubench::buffer_argument<float>(call, 0).data();
  gpubench::HWY_NAMESPACE::map_elements(
      values, begin, end, [=](auto tag, std::uint64_t i) HWY_ATTR {
        return hn::MulAdd(hn::LoadU(tag, values + i), hn::Set(tag, 2.0F), hn::Set(tag, 1.0F));
      });
}

}  // namespace scale_bias::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scale_bias {
GB_HIGHWAY_ENTRIES(tuned)
}
#endif
