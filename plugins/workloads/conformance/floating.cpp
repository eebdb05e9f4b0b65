// What floating.gbk must compute, row by row.
#include "floating32.kernel.h"
#include "floating64.kernel.h"
#include "variants.hpp"

namespace gpubench::conformance {
namespace {

using exact = long double;
constexpr exact scale = 1.75;

/// One lane's operands, named as in the kernel.
struct operands {
  exact a, b, c, angle, positive;
  exact second_c;  ///< c's lane y
  bool any_less;   ///< over all four lanes
};

/// An allowed error: `absolute` plus `relative` times the value.
struct margin {
  double absolute = 0;
  double relative = 0;
};

struct row {
  exact (*reference)(const operands&);
  margin allowed;
};

template <class Real>
std::vector<row> table(bool loose) {
  constexpr double ulp = std::numeric_limits<Real>::epsilon();
  constexpr margin sums{128 * ulp};  // of terms up to 32 that may cancel
  constexpr margin few_ulp{0, 4 * ulp};
  std::vector<row> rows;
  const auto add = [&](int count, exact (*reference)(const operands&), margin allowed = {}) {
    rows.insert(rows.end(), count, {reference, allowed});
  };
  using in = const operands&;
  add(2, [](in v) { return -v.a + v.positive * v.a - v.a / v.positive; }, sums);
  add(2, [](in v) { return scale * v.a + v.a / scale - (scale - v.a); }, sums);
  add(1, [](in v) { return ((v.a + v.b) * scale - v.c) / v.positive; }, sums);
  add(1, [](in v) { return 0.1L + v.second_c / 3; }, {4 * ulp});
  add(2, [](in v) { return std::min(v.a, v.b); });
  add(2, [](in v) { return std::max(v.a, v.b); });
  add(2, [](in v) { return std::clamp(v.a, -v.positive, v.positive); });
  add(2, [](in v) { return std::abs(v.a); });
  add(2, [](in v) { return -v.a; });
  add(2, [](in v) { return std::floor(v.a); });
  add(2, [](in v) { return std::ceil(v.a); });
  add(2, [](in v) { return std::rint(v.a); });
  add(2, [](in v) { return std::rint(std::floor(v.a) + 0.5L); });
  add(2, [](in v) { return std::sqrt(v.positive); }, few_ulp);
  add(2, [](in v) { return 1 / std::sqrt(v.positive); }, few_ulp);
  add(2, [](in v) { return v.a * v.b + v.c; }, {20 * ulp});
  add(2, [](in v) { return v.a < v.b ? v.c : -v.c; });
  add(2, [](in v) { return -v.c; });
  add(1, [](in v) { return v.any_less ? 1.0L : 0.0L; });
  add(2, [](in v) { return std::trunc(v.a); });
  add(2, [](in v) { return std::trunc(v.positive); });
  add(2, [](in v) { return v.a; }, {0, std::numeric_limits<float>::epsilon()});
  constexpr bool narrow = std::is_same_v<Real, float>;
  const margin sine = narrow && loose ? margin{0x1p-11} : few_ulp;
  add(narrow ? 2 : 1, [](in v) { return std::sin(v.angle); }, sine);
  add(narrow ? 2 : 1, [](in v) { return std::cos(v.angle); }, sine);
  if (narrow) {  // as GLSL allows for these operands
    add(2, [](in v) { return std::exp(v.a); }, {0, 11 * ulp});
    add(2, [](in v) { return std::log(v.positive); }, {0x1p-21, 4 * ulp});
    add(2, [](in v) { return std::pow(v.positive, v.a); }, {0, 48 * ulp});
  }
  return rows;
}

template <class Real>
void plan_floating(planner& p, const kernel& code) {
  const std::uint64_t n = p.size();
  const auto rows = table<Real>((p.device().flags & GB_DEVICE_LOOSE_SINE) != 0);
  const std::uint64_t row_elements = 4 * rows.size();
  const auto small = uniform<Real>(-4, 4);
  const auto first = p.input<Real>("first", 4 * n, small);
  const auto second = p.input<Real>("second", 4 * n, small);
  const auto third = p.input<Real>("third", 4 * n, small);
  const auto angles = p.input<Real>("angles", 4 * n, [](draw random) {
    return static_cast<Real>((2 * random.unit() - 1) * std::pow(1e6, random.next().unit()));
  });
  const auto result = p.output<Real>("result", row_elements * as_value(n));
  p.dispatch(code, n,
             {as_value(rows.size()), first.per_item(4), second.per_item(4), Real{scale},
              third.per_item(4), angles.per_item(4), result.per_item(row_elements)});

  p.expect(result, [=](std::uint64_t i) {
    const std::uint64_t x = i / row_elements * 4;
    const std::uint64_t at = x + i % 4;
    operands lane{.a = first[at],
                  .b = second[at],
                  .c = third[at],
                  .angle = angles[at],
                  .positive = std::abs(second[at]) + Real{0.5},
                  .second_c = third[x + 1],
                  .any_less = false};
    for (std::uint64_t each = x; each < x + 4; ++each) {
      lane.any_less |= first[each] < second[each] - Real{scale};
    }
    const auto& [reference, allowed] = rows[i % row_elements / 4];
    const auto value = static_cast<double>(reference(lane));
    return within(value, allowed.absolute + allowed.relative * std::abs(value));
  });
}

}  // namespace

void plan_floats(planner& p) { plan_floating<float>(p, floating32_kernel()); }

void plan_doubles(planner& p) {
  if ((p.device().flags & GB_DEVICE_F64) == 0) {
    throw unsupported("the device has no double precision");
  }
  plan_floating<double>(p, floating64_kernel());
}

}  // namespace gpubench::conformance
