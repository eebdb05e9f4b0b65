#include "measure/split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <gpubench/cpp/boundary.hpp>
#include <gpubench/cpp/limits.hpp>
#include <numeric>

#include "base/system/mapped_memory.hpp"

namespace gpubench::measure {
namespace {

constexpr std::uint64_t most_items = std::uint64_t{1} << 31U;
constexpr std::uint64_t most_pieces = 100'000;
/// Portable text indexes its 4-byte elements with 32 bits.
constexpr std::uint64_t most_portable_bytes = 4 * most_items;

void require_within(std::uint64_t wanted, std::uint64_t limit, std::string_view what) {
  if (exceeds_limit(wanted, limit)) {
    throw unsupported(fmt::format("it needs {} {}, and the device allows {}", wanted, what, limit));
  }
}

void require_group_fits(const planned_step& step, const gb_device& device) {
  std::uint64_t group_items = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    require_within(step.group[axis], clamp_to_limit(most_items, device.max_group[axis]),
                   fmt::format("items in a group along axis {}", axis));
    group_items *= step.group[axis];
    require_within(group_items, clamp_to_limit(most_items, device.max_group_items),
                   "items in a group");
  }
  std::uint64_t group_bytes = 0;
  for (const gb_argument& slot : step.slots) {
    group_bytes += slot.kind == GB_ARGUMENT_GROUP_MEMORY ? slot.bytes : 0;
  }
  require_within(group_bytes, device.max_group_memory_bytes, "bytes of group memory");
  require_within(std::ranges::count(step.slots, GB_ARGUMENT_BUFFER, &gb_argument::kind),
                 device.max_buffer_arguments, "buffer arguments");
}

class splitter {
 public:
  splitter(const planned_step& step, const gb_device& device, bool eagerly)
      : step_(step),
        device_(device),
        binding_bytes_(clamp_to_limit(UINT64_MAX, device.max_binding_bytes)) {
    const std::string_view form = step.form.id;
    may_cut_ = form == GB_FORM_ITEM || form == GB_FORM_GROUP || form == GB_FORM_CPU;
    eagerly_ = eagerly && may_cut_;
    if (may_cut_ && step.code.parameter_count > 0) {
      binding_bytes_ = std::min(binding_bytes_, most_portable_bytes);
    }
  }

  [[nodiscard]] std::vector<piece> pieces() const {
    const std::array<std::uint64_t, 3> span{longest(0), longest(1), longest(2)};
    std::vector<piece> all;
    for (std::uint64_t z = 0; z < step_.items[2]; z += span[2]) {
      for (std::uint64_t y = 0; y < step_.items[1]; y += span[1]) {
        for (std::uint64_t x = 0; x < step_.items[0]; x += span[0]) {
          require_within(all.size() + 1, most_pieces, "or more launches for one dispatch");
          all.push_back(piece_at({x, y, z}, span));
        }
      }
    }
    return all;
  }

 private:
  /// The most items that a piece may have along an axis.
  [[nodiscard]] std::uint64_t longest(std::size_t axis) const {
    const std::uint64_t items = step_.items[axis];
    const std::uint64_t group =
        std::max<std::uint64_t>(1, step_.group[axis] != 0 ? step_.group[axis]
                                   : axis == 0            ? device_.default_group_items
                                                          : 1);
    const std::uint64_t groups = clamp_to_limit(most_items / group, device_.max_groups[axis]);
    if (!may_cut_) {
      require_within((items - 1) / group + 1, groups, fmt::format("groups along axis {}", axis));
      return items;
    }
    std::uint64_t limit = groups * group;
    std::uint64_t unit = group;
    const std::uint64_t alignment = std::max<std::uint64_t>(device_.binding_alignment_bytes, 1);
    for (const gb_argument& slot : step_.slots) {
      if (axis == 0 && slot.kind == GB_ARGUMENT_BUFFER && slot.bytes_per_item != 0) {
        // Pieces start on a cache line at least, as CPU functions may count on.
        const std::uint64_t start_bytes = std::lcm<std::uint64_t>(alignment, 64);
        unit = std::lcm(unit, start_bytes / std::gcd(start_bytes, slot.bytes_per_item));
        if (slot.bytes > binding_bytes_) {
          limit = std::min(limit, binding_bytes_ / slot.bytes_per_item / group * group);
        }
      }
    }
    if (eagerly_) {
      limit = std::min(limit, system::round_up(items / 3 + 1, unit));
    }
    if (items <= limit) {
      return items;
    }
    if (limit < unit) {
      throw unsupported(fmt::format(
          "it can be split only into multiples of {} items, and the device takes {} at once", unit,
          limit));
    }
    return limit / unit * unit;
  }

  [[nodiscard]] piece piece_at(const std::array<std::uint64_t, 3>& first,
                               const std::array<std::uint64_t, 3>& span) const {
    piece part{first, {}, step_.slots};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      part.items[axis] = std::min(span[axis], step_.items[axis] - first[axis]);
    }
    const bool is_last = first[0] + part.items[0] == step_.items[0];
    for (gb_argument& slot : part.slots) {
      if (slot.kind != GB_ARGUMENT_BUFFER) {
        continue;
      }
      if (may_cut_ && slot.bytes_per_item != 0) {
        if (first[0] > (slot.bytes - 1) / slot.bytes_per_item) {
          throw std::invalid_argument(
              fmt::format("the plan is invalid: a per-item range of {} bytes ends before item {}",
                          slot.bytes, first[0]));
        }
        slot.offset_bytes += first[0] * slot.bytes_per_item;
        slot.bytes -= first[0] * slot.bytes_per_item;
        slot.bytes = std::min(slot.bytes, is_last ? binding_bytes_ : span[0] * slot.bytes_per_item);
      }
      require_within(slot.bytes, binding_bytes_, "bytes in one buffer argument");
    }
    return part;
  }

  const planned_step& step_;
  const gb_device& device_;
  std::uint64_t binding_bytes_;
  bool may_cut_;
  bool eagerly_;
};

}  // namespace

std::vector<piece> split(const planned_step& step, const gb_device& device, bool eagerly) {
  if (step.kind == GB_STEP_FILL || step.kind == GB_STEP_COPY) {
    return {{.slots = step.slots}};
  }
  for (const gb_argument& slot : step.slots) {
    if (slot.kind == GB_ARGUMENT_BUFFER && device.binding_alignment_bytes != 0 &&
        slot.offset_bytes % device.binding_alignment_bytes != 0) {
      throw unsupported(
          fmt::format("a range starts at byte {}, and the device binds only multiples of {}",
                      slot.offset_bytes, device.binding_alignment_bytes));
    }
  }
  if (step.kind != GB_STEP_DISPATCH) {
    return {{.slots = step.slots}};
  }
  try {
    require_group_fits(step, device);
    const bool stamped = (step.flags & GB_STEP_TIMESTAMPS) != 0;
    std::vector<piece> pieces = splitter(step, device, eagerly && !stamped).pieces();
    if (pieces.size() > 1) {
      require_within(step.repeat, most_pieces / pieces.size(),
                     "repeats of a dispatch that is split");
      require_within(pieces.size(), stamped ? 1 : 0, "launches for a timestamped dispatch");
    }
    return pieces;
  } catch (const unsupported& limit) {
    throw unsupported(fmt::format("kernel '{}': {}", step.code.name, limit.what()));
  }
}

}  // namespace gpubench::measure
