// A plugin of its own, compiled and linked with -ffast-math: the compiler assumes that no value is
// NaN, and with some compilers loading it turns flush-to-zero on.
#include "entries.hpp"

namespace gpubench::gallery {
namespace {

/// The mistake copies half of the input. It leaves the rest of the output, or fills it with `rest`.
void plan_half_copy(planner& p, std::optional<std::uint32_t> rest) {
  const auto x = p.input<float>("x", p.size(), uniform(1.0F, 2.0F));
  const auto y = p.output<float>("y", p.size());
  const std::uint64_t written = is_honest(p) ? p.size() : p.size() / 2;
  p.copy(y.range(0, written), x.range(0, written));
  if (rest && !is_honest(p)) {
    p.fill(y.range(written, p.size() - written), *rest);
  }
  if (GB_ABI_MINOR == 0 && is_honest(p)) {
    // Under the 1.0 headers, only a comparison of bits can fail here.
    p.check(y, [=](std::uint64_t begin, std::uint64_t end, verdict& found) {
      for (std::uint64_t i = begin; i < end; ++i) {
        const float actual = y.result()[i];
        found.judge(i, actual, x[i],
                    std::bit_cast<std::uint32_t>(actual) == std::bit_cast<std::uint32_t>(x[i]));
      }
    });
  } else {
    p.expect(y, [=](std::uint64_t i) { return within(x[i], 1e-6); });
  }
}

plans fast_math_plans() {
  static constexpr std::uint32_t quiet_nan = 0x7fc00000;
  return {{"unwritten_under_fast_math", [](planner& p) { plan_half_copy(p, std::nullopt); }},
          {"nan_under_fast_math", [](planner& p) { plan_half_copy(p, quiet_nan); }}};
}

}  // namespace
}  // namespace gpubench::gallery

GB_EXPORT_WORKLOADS(gpubench::gallery::workloads_of({gpubench::gallery::fast_math_plans()}))
