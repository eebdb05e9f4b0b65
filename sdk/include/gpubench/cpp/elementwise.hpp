// A fast elementwise step: which kernel runs on a device, and in what shape.
#pragma once

#include <cstdint>
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

namespace gpubench {

/// Three ways to compute the same thing. Each takes the step's buffers, and nothing else.
struct elementwise_kernels {
  kernel narrow;                  ///< an item kernel, one item for each element
  kernel wide;                    ///< from gpubench_add_kernel(... ELEMENTWISE ...)
  std::vector<gb_cpu_entry> cpu;  ///< one item for each element
  /// The size from which `wide` pays on a GPU. This one about fills a large GPU with items.
  std::uint64_t wide_from_size = 256 * kibi;
  /// The group for sizes that leave most of a GPU idle: small, to reach every multiprocessor.
  std::uint32_t small_group = 64;
  bool wide_on_cpu = true;  ///< whether `wide` pays where a GPU API runs on the processor
};

/// Declares what dispatch_elementwise reads, for one variant or, with null, for all.
inline std::vector<tunable> elementwise_tunables(const char* variant = nullptr) {
  tunable group = group_tunable();
  group.variant = variant;
  return {group,
          {.name = "per_item",
           .description = "elements for each item: 1 or a multiple of 4",
           .candidates = {1, 4, 8, 16},
           .variant = variant}};
}

/// Adds the step that computes p.size() elements of `buffers`.
inline void dispatch_elementwise(planner& p, elementwise_kernels code,
                                 const std::vector<buffer_range>& buffers) {
  // Every GPU runs groups of this size, and they are few enough that starting them is no limit.
  constexpr std::uint32_t usual_group = 256;
  // Below this, usual groups would reach fewer than 32 multiprocessors.
  constexpr std::uint64_t small_size = std::uint64_t{32} * usual_group;
  // Threads then never share a cache line.
  constexpr std::uint32_t cpu_function_group = 64;

  const std::uint64_t count = p.size();
  std::uint32_t good_group = usual_group;
  bool prefers_wide = false;
  if (p.can_run(GB_FORM_GROUP) && is_cpu(p.device())) {
    prefers_wide = code.wide_on_cpu;
  } else if (p.can_run(GB_FORM_GROUP)) {
    // Until the device is full, latency decides, and it is least with one element for each item.
    prefers_wide = count >= code.wide_from_size;
    good_group = !prefers_wide && count < small_size ? code.small_group : usual_group;
  }
  const bool native = p.can_run(GB_FORM_CPU);
  const std::uint32_t group = tuned_group(p, native ? cpu_function_group : good_group);
  const std::uint32_t per_item = native ? 1 : tuned_per_item(p, prefers_wide ? 4 : 1);

  std::vector<argument> arguments;
  arguments.reserve(buffers.size() + 2);
  for (const buffer_range& each : buffers) {
    arguments.emplace_back(each.per_item(per_item));
  }
  if (per_item == 1) {
    p.dispatch(code.narrow.cpu(code.cpu), count, arguments).group(group);
    return;
  }

  const std::uint64_t per_group = std::uint64_t{group} * per_item;
  arguments.emplace_back(static_cast<std::uint32_t>(count / per_group));
  arguments.emplace_back(static_cast<std::uint32_t>(count % per_group));
  p.dispatch(code.wide.constant("QUADS", per_item / 4), ceil_div(count, per_item), arguments)
      .group(group);
}

}  // namespace gpubench
