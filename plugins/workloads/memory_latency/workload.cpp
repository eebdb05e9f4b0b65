// The time of one dependent load, by footprint: one invocation follows a random cycle through
// every cache line. Each pass goes on from the last, as starting afresh would find its path cached.
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "memory_latency.kernel.h"
#include "random_cycle.hpp"

namespace memory_latency {
namespace {

namespace gb = gpubench;
using gb::kibi;

/// RUN in the kernel.
constexpr std::uint32_t run_hops = 16;

/// A footprint that a cache might hold gets a long pass: that warms it, and dwarfs the misses that
/// start each launch on a GPU. A pass never ends where it began, which doing nothing would too.
std::uint32_t hops_per_pass(const gb_device& device, std::uint64_t nodes) {
  // One item cannot be cut, and a small GPU's load may take microseconds. Its caches are small too.
  const std::uint64_t long_pass = gb::is_cpu(device) || gb::is_discrete(device) ? 128 : 32;
  const std::uint64_t wanted = (nodes <= 4 * long_pass * kibi ? long_pass : 16) * kibi - 1;
  const std::uint64_t hops = gb::clamp_to_limit(wanted, device.max_loop_iterations / 2);
  return static_cast<std::uint32_t>(nodes > 1 && hops % nodes == 0 ? hops + 1 : hops);
}

void plan(gb::planner& p) {
  const std::uint64_t line_words = gb::is_cpu(p.device()) ? 16 : 32;
  const std::uint64_t words = gb::ceil_div(p.size(), sizeof(std::uint32_t));
  const std::uint64_t nodes = gb::ceil_div(gb::count_argument(words), line_words);
  const std::uint32_t hops = hops_per_pass(p.device(), nodes);
  const random_cycle order(nodes, p.seed());
  const auto word_at = [=](std::uint64_t position) {
    return static_cast<std::uint32_t>(order.node_at(position) * line_words);
  };

  const auto links = p.input<std::uint32_t>("links", words, [=](gb::draw random) {
    return (random.index & (line_words - 1)) == 0
               ? word_at(order.position_of(random.index / line_words) + 1)
               : gb::random_word(random);
  });
  const auto cursor = p.inout<std::uint32_t>("cursor", 2, [=](gb::draw random) {
    return random.index == 0 ? word_at(0) : gb::random_word(random);
  });

  p.dispatch(memory_latency_kernel(), 1, {links, cursor, hops}).group(1);
  p.work({.items = hops, .bytes = hops * sizeof(std::uint32_t)});
  p.profile(GB_PROFILE_LATENCY);
  p.expect(cursor, [=, &p](std::uint64_t i) {
    if (i == 0) {
      return gb::exactly(word_at(p.passes() * hops));
    }
    std::uint32_t trail = cursor[i];
    for (std::uint64_t pass = 0; pass < p.passes(); ++pass) {
      for (std::uint32_t hop = 0; hop < hops;) {
        hop += hops - hop >= run_hops ? run_hops : 1;
        trail += word_at(pass * hops + hop) + 1;
      }
    }
    return gb::exactly(trail);
  });
}

/// From inside the nearest cache to beyond the last.
std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  const std::uint64_t largest =
      gb::clamp_to_limit(gb::uncached_buffer_bytes(device), device.max_binding_bytes);
  std::vector<std::uint64_t> sizes;
  for (std::uint64_t bytes = 16 * kibi; bytes < largest; bytes *= 4) {
    sizes.push_back(bytes);
  }
  sizes.push_back(largest);
  return sizes;
}

}  // namespace
}  // namespace memory_latency

GB_EXPORT_WORKLOADS({
    .name = "memory_latency",
    .description = "the time of one load in a random pointer chase",
    .size_unit = "bytes",
    .revision = 2,
    .sizes = {16 * gpubench::kibi, gpubench::mebi, 64 * gpubench::mebi},
    .sizes_for = memory_latency::sizes_for,
    .variants = {{"baseline", "one invocation, one load at a time"}},
    .plan = memory_latency::plan,
})
