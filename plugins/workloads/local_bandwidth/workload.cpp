// Read bandwidth of the nearest memory: group memory on a GPU, the L1 cache on a processor.
#include <array>
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "cpu.hpp"
#include "local_bandwidth.kernel.h"

namespace local_bandwidth {
namespace {

namespace gb = gpubench;
using gb::ceil_div;

/// An odd number of lines, so that a walk visits every line of a row.
constexpr std::uint32_t stride_words = 5 * line_words;
/// No whole number of laps of the table, so that a sum depends on where it starts.
constexpr std::uint32_t visits = 500;

void expect_sums(gb::planner& p, gb::buffer<std::uint32_t> table, gb::buffer<std::uint32_t> sums) {
  const auto by_start = std::make_shared<std::array<std::uint32_t, width_words>>();
  p.prepare_check([=] {
    by_start->fill(0);
    for (std::uint32_t start = 0; start < width_words; ++start) {
      for (std::uint32_t read = 0; read < visits * rows; ++read) {
        const std::uint32_t column = (start + read / rows * stride_words) % width_words;
        (*by_start)[start] += table[read % rows * pitch_words + column];
      }
    }
  });
  p.expect(sums, [=](std::uint64_t i) { return gb::exactly((*by_start)[i % width_words]); });
}

void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  const auto table =
      p.input<std::uint32_t>("table", std::uint64_t{rows} * pitch_words, gb::random_word);
  const auto sums = p.output<std::uint32_t>("sums", n);

  if (p.can_run(GB_FORM_CPU)) {
    p.dispatch(gb::kernel("local_bandwidth").cpu(sum_columns_entries()), ceil_div(n, line_words),
               {table, sums.per_item(line_words), stride_words, visits});
  } else {
    const std::uint32_t group = gb::tuned_group(p, 256);
    p.dispatch(gb::kernel(local_bandwidth_kernel())
                   .constant("ROWS", rows)
                   .constant("WIDTH", width_words / 4)
                   .constant("PITCH", pitch_words / 4),
               ceil_div(n, std::uint64_t{4} * group) * group,
               {table, sums.per_item(4), stride_words, visits, gb::count_argument(n)})
        .group(group);
  }
  p.work({.items = n, .bytes = n * visits * rows * sizeof(std::uint32_t)});
  p.profile(GB_PROFILE_LOCAL_BANDWIDTH);
  expect_sums(p, table, sums);
}

std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  return {gb::estimated_compute_units(device) * gb::kibi * (gb::is_discrete(device) ? 32 : 8)};
}

}  // namespace
}  // namespace local_bandwidth

GB_EXPORT_WORKLOADS({
    .name = "local_bandwidth",
    .description = "read bandwidth of group memory on a GPU, and of the L1 cache on a processor",
    .size_unit = "sums of 4000 words",
    .sizes = {gpubench::mebi},
    .sizes_for = local_bandwidth::sizes_for,
    .variants = {{"tuned", "vector loads without bank conflicts"}},
    .tunables = {gpubench::group_tunable()},
    .plan = local_bandwidth::plan,
})
