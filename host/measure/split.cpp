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

bool is_per_item(const gb_argument& slot) {
  return slot.kind == GB_ARGUMENT_BUFFER && slot.bytes_per_item != 0;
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
    std::vector<piece> all;
    add_pieces(all, {}, std::to_array(step_.items));
    return all;
  }

  [[nodiscard]] tiling tiles() const {
    tiling all;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      all.tiles *= ceil_div(step_.items[axis], tile_length(axis));
      all.tile_items *= std::min(step_.items[axis], tile_length(axis));
    }
    return all;
  }

  /// A run of tiles is at most five boxes: part of a row, rows, planes, rows, and part of a row.
  [[nodiscard]] std::vector<piece> pieces(tile_range tiles) const {
    const triple length{tile_length(0), tile_length(1), tile_length(2)};
    const std::uint64_t row = ceil_div(step_.items[0], length[0]);
    const std::uint64_t plane = row * ceil_div(step_.items[1], length[1]);
    const triple stride{1, row, plane};
    std::vector<piece> all;
    for (std::uint64_t at = tiles.begin; at < tiles.end;) {
      const auto starts_whole = [&](std::uint64_t count) {
        return at % count == 0 && tiles.end - at >= count;
      };
      const std::size_t along = starts_whole(plane) ? 2 : starts_whole(row) ? 1 : 0;
      const std::uint64_t stop =
          along == 2 ? tiles.end : std::min(tiles.end, system::round_up(at + 1, stride[along + 1]));
      const std::uint64_t count = (stop - at) / stride[along];
      const triple first{at % row * length[0], at % plane / row * length[1],
                         at / plane * length[2]};
      triple end = std::to_array(step_.items);
      for (std::size_t axis = along; axis < 3; ++axis) {
        end[axis] = std::min(end[axis], first[axis] + (axis == along ? count : 1) * length[axis]);
      }
      add_pieces(all, first, end);
      at += count * stride[along];
    }
    return all;
  }

 private:
  using triple = std::array<std::uint64_t, 3>;

  void add_pieces(std::vector<piece>& all, const triple& first, const triple& end) const {
    const triple span{longest(0), longest(1), longest(2)};
    for (std::uint64_t z = first[2]; z < end[2]; z += span[2]) {
      for (std::uint64_t y = first[1]; y < end[1]; y += span[1]) {
        for (std::uint64_t x = first[0]; x < end[0]; x += span[0]) {
          require_within(all.size() + 1, most_pieces, "or more launches for one dispatch");
          all.push_back(
              piece_at({x, y, z}, {std::min(span[0], end[0] - x), std::min(span[1], end[1] - y),
                                   std::min(span[2], end[2] - z)}));
        }
      }
    }
  }

  [[nodiscard]] std::uint64_t group_length(std::size_t axis) const {
    return std::max<std::uint64_t>(1, step_.group[axis] != 0 ? step_.group[axis]
                                      : axis == 0            ? device_.default_group_items
                                                             : 1);
  }

  /// Pieces start at multiples of this many items along an axis.
  [[nodiscard]] std::uint64_t tile_length(std::size_t axis) const {
    if (!may_cut_) {
      return step_.items[axis];
    }
    std::uint64_t unit = group_length(axis);
    // On a cache line at least, as CPU functions may count on.
    const auto start_bytes =
        std::lcm<std::uint64_t>(std::max<std::uint64_t>(device_.binding_alignment_bytes, 1), 64);
    for (const gb_argument& slot : step_.slots) {
      if (axis == 0 && is_per_item(slot)) {
        unit = std::lcm(unit, start_bytes / std::gcd(start_bytes, slot.bytes_per_item));
      }
    }
    return unit;
  }

  /// The most items that a piece may have along an axis.
  [[nodiscard]] std::uint64_t longest(std::size_t axis) const {
    const std::uint64_t items = step_.items[axis];
    const std::uint64_t group = group_length(axis);
    const std::uint64_t groups = clamp_to_limit(most_items / group, device_.max_groups[axis]);
    if (!may_cut_) {
      require_within((items - 1) / group + 1, groups, fmt::format("groups along axis {}", axis));
      return items;
    }
    std::uint64_t limit = groups * group;
    const std::uint64_t unit = tile_length(axis);
    for (const gb_argument& slot : step_.slots) {
      if (axis == 0 && is_per_item(slot) && slot.bytes > binding_bytes_) {
        limit = std::min(limit, binding_bytes_ / slot.bytes_per_item / group * group);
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

  [[nodiscard]] piece piece_at(const triple& first, const triple& items) const {
    piece part{first, items, step_.slots};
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
        slot.bytes =
            std::min(slot.bytes, is_last ? binding_bytes_ : items[0] * slot.bytes_per_item);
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

tiling tiling_of(const planned_step& step, const gb_device& device) {
  if (step.kind != GB_STEP_DISPATCH) {
    return {};
  }
  const tiling all = splitter(step, device, false).tiles();
  // A launch has one pair of timestamps.
  return (step.flags & GB_STEP_TIMESTAMPS) != 0 ? tiling{1, all.tiles * all.tile_items} : all;
}

std::vector<piece> split_tiles(const planned_step& step, const gb_device& device,
                               tile_range tiles) {
  return splitter(step, device, false).pieces(tiles);
}

}  // namespace gpubench::measure
