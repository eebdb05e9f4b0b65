// STREAM's steps, in the form that suits the device: CPU functions, wide OpenCL C or portable text.
#pragma once

#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "cpu.hpp"
#include "stream_map_f32.kernel.h"
#include "stream_map_f64.kernel.h"
#include "stream_operations.gbk.h"
#include "stream_sum_f32.kernel.h"
#include "stream_sum_f64.kernel.h"
#include "stream_wide.cl.h"

namespace stream {

namespace gb = gpubench;

template <class T>
constexpr bool is_f32 = std::is_same_v<T, float>;

/// How a portable kernel shares elements out.
struct shape {
  std::uint32_t group;
  std::uint32_t loads;
  std::uint32_t lanes;

  [[nodiscard]] std::uint64_t per_item() const { return std::uint64_t{loads} * lanes; }
  [[nodiscard]] std::uint64_t per_group() const { return per_item() * group; }
  [[nodiscard]] gb::kernel specialise(const gb_kernel* text) const {
    return gb::kernel(text).constant("LOADS", loads).constant("LANES", lanes);
  }
};

/// By default an invocation reads `bytes` of each input, in loads of at most 16, and a group has
/// `large_group` invocations where there are enough to go round.
template <class T>
shape tuned_shape(gb::planner& p, std::uint32_t bytes, std::uint32_t large_group) {
  const std::uint64_t items = p.size() * sizeof(T) / bytes;
  // Several full loads of invocations for each unit, so that large groups leave none idle.
  const bool plenty = items >= 8 * gb::kibi * gb::estimated_compute_units(p.device());
  const std::uint32_t lanes = is_f32<T> ? 4 : 1;
  // stream_sum.gbk adds up a group in at most 32 rows of 32.
  const std::uint32_t largest_group = gb::fit_group(p.device(), 32 * 32);
  const shape chosen{
      .group = gb::tuned_power_of_two(
          p, "group", gb::fit_group(p.device(), plenty ? large_group : 256), 1, largest_group),
      .loads =
          gb::tuned_power_of_two(p, "loads", bytes / (lanes * std::uint32_t{sizeof(T)}), 1, 64),
      .lanes = p.tunable("lanes", lanes)};
  if (chosen.lanes != 1 && chosen.lanes != 4) {
    throw gb::unsupported("lanes is " + std::to_string(chosen.lanes) + "; give 1 or 4");
  }
  return chosen;
}

/// The constants of stream_wide.cl.
struct wide_constants {
  operation op;
  bool products = false;
  std::uint32_t bypass_cache = 0;
};

template <class T>
gb::kernel wide_kernel(const char* entry, const wide_constants& chosen) {
  return gb::kernel(entry)
      .source(GB_FORM_OPENCL, stream_wide_cl, entry, {stream_operations_gbk})
      .constant("ELEMENT", is_f32<T> ? "float" : "double")
      .constant("ELEMENT16", is_f32<T> ? "float16" : "double16")
      .constant("BLOCK", sum_block)
      .constant("OPERATION", static_cast<std::int64_t>(chosen.op))
      .constant("PRODUCTS", chosen.products ? 1 : 0)
      .constant("BYPASS_CACHE", chosen.bypass_cache);
}

template <class T>
void add_map_step(gb::planner& p, operation op, gb::buffer<T> a, gb::buffer<T> b,
                  gb::buffer<T> result, T factor, std::uint64_t footprint_bytes) {
  const std::uint64_t n = result.size();
  const auto bypass_cache = [&] {
    return p.tunable("bypass_cache", footprint_bytes > p.device().cache_bytes ? 1 : 0);
  };
  if (p.can_run(GB_FORM_CPU)) {
    p.dispatch(gb::kernel("stream_map").cpu(is_f32<T> ? map_f32_entries() : map_f64_entries()),
               gb::ceil_div(n, map_block),
               {a.per_item(map_block), b.per_item(map_block), result.per_item(map_block), factor,
                op, bypass_cache()});
  } else if (gb::is_opencl_cpu(p.device())) {
    p.dispatch(wide_kernel<T>("stream_map", {.op = op, .bypass_cache = bypass_cache()}),
               gb::ceil_div(n, sum_block), {a, b, result, factor, gb::count_argument(n)})
        .group(1);
  } else {
    const shape cut = tuned_shape<T>(p, 16, a.index() == b.index() ? 256 : 1024);
    const std::uint64_t each = cut.per_item();
    p.dispatch(
         cut.specialise(is_f32<T> ? stream_map_f32_kernel() : stream_map_f64_kernel())
             .constant("OPERATION", static_cast<std::int64_t>(op)),
         gb::ceil_div(n, cut.per_group()) * cut.group,
         {a.per_item(each), b.per_item(each), result.per_item(each), factor, gb::count_argument(n)})
        .group(cut.group);
  }
}

template <class T>
shape sum_shape(gb::planner& p) {
  return tuned_shape<T>(p, 128, 512);
}

struct sum_layout {
  std::uint64_t block;  ///< terms in each sum
  std::uint64_t depth;  ///< the most roundings that a term passes through
};

template <class T>
sum_layout choose_sum_layout(gb::planner& p) {
  if (p.can_run(GB_FORM_CPU) || gb::is_opencl_cpu(p.device())) {
    return {sum_block, sum_block / sum_chains + 16};
  }
  const shape cut = sum_shape<T>(p);
  if (cut.per_group() < 2) {
    throw gb::unsupported("a group must sum at least two elements; raise group or loads");
  }
  return {cut.per_group(), cut.per_item() + 64};
}

/// Sums blocks of a * b, or with no `b` of a, as choose_sum_layout says.
template <class T>
void add_sum_step(gb::planner& p, gb::buffer<T> a, std::optional<gb::buffer<T>> b,
                  gb::buffer<T> sums) {
  const std::uint32_t products = b ? 1 : 0;
  const gb::buffer<T> other = b.value_or(a);
  if (p.can_run(GB_FORM_CPU)) {
    p.dispatch(gb::kernel("stream_sum").cpu(is_f32<T> ? sum_f32_entries() : sum_f64_entries()),
               sums.size(),
               {a.per_item(sum_block), other.per_item(sum_block), sums.per_item(), products});
  } else if (gb::is_opencl_cpu(p.device())) {
    p.dispatch(wide_kernel<T>("stream_sum", {.op = operation::dot, .products = b.has_value()}),
               sums.size(), {a, other, sums, gb::count_argument(a.size())})
        .group(1);
  } else {
    const shape cut = sum_shape<T>(p);
    const std::uint64_t each = cut.per_item();
    p.dispatch(cut.specialise(is_f32<T> ? stream_sum_f32_kernel() : stream_sum_f64_kernel())
                   .constant("PRODUCTS", products),
               sums.size() * cut.group,
               {a.per_item(each), other.per_item(each), sums, gb::count_argument(a.size())})
        .group(cut.group);
  }
}

}  // namespace stream
