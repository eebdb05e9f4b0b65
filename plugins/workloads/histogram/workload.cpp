// The rate of atomic increments, under uniform and skewed keys.
#include <bit>
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "histogram_direct.kernel.h"
#include "histogram_grouped.kernel.h"
#include "histogram_private.kernel.h"

namespace histogram {
namespace {

namespace gb = gpubench;
using gb::ceil_div;
using gb::count_argument;
using gb::kibi;
using gb::mebi;
using words = gb::buffer<std::uint32_t>;

/// Where loops are bounded, an item's keys and its tables each get a quarter of the bound.
std::uint64_t longest_loop(const gb_device& device) { return device.max_loop_iterations / 4; }

/// The bits of a key that name its bin. The others are random: a card that compresses memory would
/// read small numbers faster than its bandwidth.
std::uint32_t bin_mask(std::uint64_t bins) { return count_argument(std::bit_ceil(bins) - 1); }

void count_privately(gb::planner& p, words keys, words counts) {
  const gb_device& device = p.device();
  const std::uint64_t bins = counts.size();
  // Copies are an odd number of cache lines apart, and are kept only while they fit a near cache.
  const std::uint64_t apart = bins <= 2 * kibi ? (ceil_div(bins, 16) | 1U) * 16 : 0;
  const std::uint64_t pitch = ceil_div(3 * apart + bins, 64) * 64;
  // An item must have enough keys to pay for clearing and merging its tables.
  const std::uint64_t share =
      std::max(ceil_div(keys.size(), gb::estimated_compute_units(device)), pitch);
  const std::uint64_t most = gb::clamp_to_limit(16 * mebi, longest_loop(device));
  const std::uint64_t span = ceil_div(std::min(share, most), 64) * 64;
  const std::uint64_t items = ceil_div(keys.size(), span);

  const auto tables = p.scratch<std::uint32_t>("tables", items * pitch);
  gb::require_32_bit_indices(tables.size());
  p.dispatch(
       histogram_private_kernel(), items,
       {keys.per_item(span), counts, tables.per_item(pitch), count_argument(keys.size()),
        count_argument(span), count_argument(bins), count_argument(apart), count_argument(pitch)})
      .group(1);
}

void count_in_groups(gb::planner& p, words keys, words counts) {
  // As much group memory as GL promises, so that the same bins are contested through every API.
  const std::uint64_t room =
      gb::clamp_to_limit(32 * kibi, p.device().max_group_memory_bytes) / sizeof(std::uint32_t);
  const bool contested = counts.size() >= room;
  const std::uint32_t group = gb::tuned_group(p, 512);
  // Many loads share the cost of clearing and merging a table, if every unit still gets groups.
  const bool plenty = keys.size() >= gb::estimated_compute_units(p.device()) * 64 * kibi;
  const std::uint32_t loads = gb::tuned_power_of_two(p, "loads", plenty ? 16 : 2, 1, 256);
  const std::uint64_t each = std::uint64_t{4} * loads;
  p.dispatch(gb::kernel(histogram_grouped_kernel())
                 .constant("SLOTS", static_cast<std::int64_t>(contested ? kibi : counts.size()))
                 .constant("CONTESTED", contested ? 1 : 0)
                 .constant("LOADS", loads),
             ceil_div(keys.size(), each * group) * group,
             {keys.per_item(each), counts, count_argument(keys.size()), bin_mask(counts.size())})
      .group(group);
}

void expect_counts(gb::planner& p, words keys, words counts) {
  const auto reference = std::make_shared<std::vector<std::uint64_t>>();
  p.prepare_check([=] {
    if (reference->empty()) {
      reference->resize(counts.size());
      const std::uint32_t mask = bin_mask(counts.size());
      for (const std::uint32_t key : keys.initial()) {
        ++(*reference)[key & mask];
      }
    }
  });
  p.expect(counts, [=](std::uint64_t bin) { return gb::exactly((*reference)[bin]); });
}

void plan(gb::planner& p) {
  const gb_device& device = p.device();
  const std::uint64_t n = count_argument(p.size());
  const auto bins = static_cast<std::uint32_t>(p.params().integer("bins"));
  const auto any_bin = gb::uniform<std::uint32_t>(0, bins - 1);
  const std::uint32_t hot_bin = any_bin({0, gb_random_mix(p.seed())});
  const bool own_tables_suit = gb::is_cpu(device) && !gb::exceeds_limit(bins, longest_loop(device));
  const bool privately = p.variant() == "tuned" && (own_tables_suit || !p.can_run(GB_FORM_GROUP));
  // A processor does not compress its memory, and a mask would slow its tight loop.
  const std::uint32_t spare_bits = privately ? 0 : ~bin_mask(bins);
  const auto keys =
      p.input<std::uint32_t>("keys", n, [=, skew = p.params().real("skew")](gb::draw random) {
        const gb::draw second = random.next();
        const std::uint32_t bin = second.unit() < skew ? hot_bin : any_bin(random);
        return bin | (gb::random_word(second) & spare_bits);
      });
  const auto counts = p.output<std::uint32_t>("counts", bins);

  p.fill(counts, 0);
  if (p.variant() == "baseline") {
    p.dispatch(histogram_direct_kernel(), n, {keys.per_item(), counts, bin_mask(bins)})
        .group(gb::fit_group(device, 256));
  } else if (privately) {
    count_privately(p, keys, counts);
  } else {
    count_in_groups(p, keys, counts);
  }
  p.work({.items = n, .bytes = (n + bins) * sizeof(std::uint32_t)});
  p.profile(GB_PROFILE_ITEM_RATE);
  expect_counts(p, keys, counts);
}

/// Small on a processor, where a contended atomic takes tens of nanoseconds.
std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  const std::uint64_t keys = gb::is_discrete(device) ? 16 * mebi : mebi;
  return {gb::fit_buffer_bytes(device, keys * sizeof(std::uint32_t)) / sizeof(std::uint32_t)};
}

}  // namespace
}  // namespace histogram

GB_EXPORT_WORKLOADS({
    .name = "histogram",
    .description = "counts keys into bins with atomics",
    .size_unit = "keys",
    .sizes = {gpubench::mebi},
    .sizes_for = histogram::sizes_for,
    .variants = {{"baseline", "one atomic on device memory for each key"},
                 {"tuned", "counts in group memory or a thread's own table, then merges"}},
    .parameters = {gpubench::integer_option("bins", "how many bins there are", 256, 1, 0x1p24),
                   gpubench::real_option("skew", "the share of keys that go to one hot bin", "0", 0,
                                         1)},
    .tunables = {gpubench::group_tunable({128, 256, 512, 1024}, "tuned"),
                 {"loads", "loads of four keys by each invocation", {2, 4, 16, 64}, "tuned"}},
    .plan = histogram::plan,
})
