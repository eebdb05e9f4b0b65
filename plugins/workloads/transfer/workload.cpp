// Bandwidth between host and device. The host's write and read phases are the measurement.
#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

#include "transfer.kernel.h"

namespace transfer {
namespace {

namespace gb = gpubench;

/// It changes all four bytes of a word.
constexpr std::uint32_t increment = 0x9e3779b9;

void plan(gb::planner& p) {
  const std::uint64_t n = gb::ceil_div(p.size(), sizeof(std::uint32_t));
  const auto words = p.inout<std::uint32_t>("words", n, gb::random_word);
  p.dispatch(transfer_kernel(), n, {words.per_item(), increment})
      .group(gb::fit_group(p.device(), 256));
  p.work({.items = n, .bytes = 2 * sizeof(std::uint32_t) * n});
  p.profile(GB_PROFILE_TRANSFER);
  p.expect(words, [=, &p](std::uint64_t i) {
    return gb::exactly(static_cast<std::uint32_t>(words[i] + p.passes() * increment));
  });
}

/// Beyond the host's cache, and long enough that a call's fixed cost does not show.
std::vector<std::uint64_t> sizes_for(const gb_device& device) {
  const std::uint64_t wanted_mebibytes = gb::is_discrete(device) ? 128 : 64;
  return {gb::fit_buffer_bytes(device, wanted_mebibytes * gb::mebi)};
}

}  // namespace
}  // namespace transfer

GB_EXPORT_WORKLOADS({
    .name = "transfer",
    .description = "bandwidth from host to device and back, in the write and read phases",
    .size_unit = "bytes",
    .sizes = {64 * gpubench::mebi},
    .sizes_for = transfer::sizes_for,
    .variants = {{"baseline", "one buffer, moved whole"}},
    .plan = transfer::plan,
})
