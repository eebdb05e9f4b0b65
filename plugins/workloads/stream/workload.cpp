// Memory bandwidth, counted as STREAM counts it: the bytes read plus the bytes written.
#include <array>

#include "steps.hpp"

namespace stream {
namespace {

struct operation_facts {
  const char* name;
  operation id;
  std::uint64_t arrays;  ///< read or written
  std::uint64_t flops;
};

constexpr std::array<operation_facts, 5> operations{
    {{.name = "triad", .id = operation::triad, .arrays = 3, .flops = 2},
     {.name = "copy", .id = operation::copy, .arrays = 2, .flops = 0},
     {.name = "mul", .id = operation::mul, .arrays = 2, .flops = 1},
     {.name = "add", .id = operation::add, .arrays = 3, .flops = 1},
     {.name = "dot", .id = operation::dot, .arrays = 2, .flops = 2}}};

template <class T>
using wider = std::conditional_t<is_f32<T>, double, long double>;
template <class T>
constexpr double epsilon = std::numeric_limits<T>::epsilon();

/// Magnitudes stay away from 0, so that a dot product shows one missing term.
template <class T>
constexpr auto random_element = [](gb::draw random) {
  const double centred = random.unit() - 0.5;
  return static_cast<T>(centred + std::copysign(0.5, centred));
};

template <class T>
void plan_map(gb::planner& p, const operation_facts& op) {
  const std::uint64_t n = p.size();
  const auto factor = static_cast<T>(0.4);
  const auto a = p.input<T>("a", n, random_element<T>);
  const auto b = op.arrays == 3 ? p.input<T>("b", n, random_element<T>) : a;
  const auto result = p.output<T>("result", n);
  add_map_step(p, op.id, a, b, result, factor, op.arrays * n * sizeof(T));

  const wider<T> a_weight = op.id == operation::mul ? factor : 1;
  const wider<T> b_weight = op.id == operation::triad ? factor : op.id == operation::add ? 1 : 0;
  const double tolerance = static_cast<double>(op.flops) * epsilon<T>;
  p.expect(result, [=](std::uint64_t i) {
    const auto value = static_cast<double>(a_weight * a[i] + b_weight * b[i]);
    // Only a triad can round before its terms cancel.
    return gb::within(value,
                      op.flops == 1 ? tolerance * std::min(std::abs(value), 1.0) : tolerance);
  });
}

/// One level of a dot product: sums of blocks of a * b, or with no `b` of the level before.
template <class T>
gb::buffer<T> plan_sums(gb::planner& p, gb::buffer<T> a, std::optional<gb::buffer<T>> b) {
  const sum_layout layout = choose_sum_layout<T>(p);
  const std::uint64_t block = layout.block;
  const std::uint64_t count = gb::ceil_div(a.size(), block);
  const auto sums = p.output<T>(count == 1 ? "dot" : "sums_" + std::to_string(count), count);
  add_sum_step(p, a, b, sums);

  p.expect(sums, [=](std::uint64_t index) {
    const std::span<const T> left = b ? a.initial() : a.result();
    const std::uint64_t terms = std::min(block, left.size() - index * block);
    wider<T> sum = 0;
    double magnitude = 0;
    double squares = 0;
    for (std::uint64_t i = index * block; i < index * block + terms; ++i) {
      const wider<T> term = b ? wider<T>{left[i]} * (*b)[i] : left[i];
      sum += term;
      magnitude += std::abs(static_cast<double>(term));
      squares += static_cast<double>(term * term);
    }
    // The worst case alone would pass inputs cut to half precision. Terms of random sign err by
    // under sqrt(depth * squares / 3) roundings on average, and the second bound is 28 times that.
    const auto depth = static_cast<double>(std::min(layout.depth, terms + 1));
    const double roundings = std::min(depth * magnitude, 16 * std::sqrt(depth * squares));
    return gb::within(static_cast<double>(sum), roundings * epsilon<T> / 2);
  });
  return sums;
}

/// Every level is checked: in the total alone, rounding could hide a missing term.
template <class T>
void plan_dot(gb::planner& p) {
  const auto a = p.input<T>("a", p.size(), random_element<T>);
  const auto b = p.input<T>("b", p.size(), random_element<T>);
  auto sums = plan_sums<T>(p, a, b);
  while (sums.size() > 1) {
    sums = plan_sums<T>(p, sums, std::nullopt);
  }
}

template <class T>
void plan_in(gb::planner& p) {
  const auto& op = *std::ranges::find(operations, p.params().text("op"), &operation_facts::name);
  if (op.id == operation::dot) {
    plan_dot<T>(p);
  } else {
    plan_map<T>(p, op);
  }
  const std::uint64_t n = p.size();
  p.work({.items = n,
          .bytes = op.arrays * sizeof(T) * n,
          .flops = op.flops * n,
          .arithmetic = gb::element_of<T>});
  p.profile(GB_PROFILE_BANDWIDTH);
}

void plan(gb::planner& p) {
  if (p.params().text("type") == "f64") {
    gb::require_f64(p.device());
    plan_in<double>(p);
  } else {
    plan_in<float>(p);
  }
}

std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  return {gb::uncached_buffer_bytes(device) / sizeof(float)};
}

gb::option operation_option() {
  std::vector<const char*> names(operations.size());
  std::ranges::transform(operations, names.begin(), &operation_facts::name);
  return gb::choice_option("op", "the STREAM operation", names);
}

}  // namespace
}  // namespace stream

GB_EXPORT_WORKLOADS({
    .name = "stream",
    .description = "memory bandwidth, counting reads plus writes",
    .sizes = {64 * gpubench::mebi},
    .sizes_for = stream::sizes_for,
    .variants = {{"tuned", "wide loads, and on a processor stores that bypass the cache"}},
    .parameters = {stream::operation_option(),
                   gpubench::choice_option("type", "the element type", {"f32", "f64"})},
    .tunables = {gpubench::group_tunable(),
                 {"loads", "loads by each invocation from each input", {1, 2, 4, 8, 16}},
                 {"lanes", "elements in one load", {1, 4}},
                 {"bypass_cache", "on a processor, 1 for streaming stores", {0, 1}}},
    .plan = stream::plan,
})
