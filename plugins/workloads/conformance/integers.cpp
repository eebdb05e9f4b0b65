// What integers.gbk and the two kernels of atomics must compute.
#include "atomics.kernel.h"
#include "integers.kernel.h"
#include "shared_atomics.kernel.h"
#include "variants.hpp"

namespace gpubench::conformance {
namespace {

constexpr int offset = -77;
constexpr int left_alone = 12;
constexpr int set_by_plan = -3;

/// One lane's operands, named as in the kernel.
struct operands {
  word a, b;
  int c, d;
  word first_a, first_b;  ///< lane x
  std::uint64_t lane;
};

using row = std::int64_t (*)(const operands&);

std::vector<row> table() {
  std::vector<row> rows;
  const auto add = [&](int count, row reference) { rows.insert(rows.end(), count, reference); };
  using in = const operands&;
  using out = std::int64_t;
  add(2, [](in v) -> out { return v.a * v.b - v.a / ((v.b >> 20) + 1); });
  add(2, [](in v) -> out { return ((v.a << (v.b & 7)) ^ v.b) | (v.a >> 29); });
  add(2, [](in v) -> out { return std::min(v.a, v.b); });
  add(2, [](in v) -> out { return std::max(v.a, v.b); });
  add(2, [](in v) -> out { return std::clamp(v.a, v.b / 2, v.b); });
  add(2, [](in v) -> out { return -v.c * v.d + (v.c & 1023) / ((v.d & 15) + 1) - offset; });
  add(2, [](in v) -> out { return ((v.c >> 2) ^ v.d) | ((v.d & 3) << 4); });
  add(2, [](in v) -> out { return std::min(v.c, v.d); });
  add(2, [](in v) -> out { return std::max(v.c, v.d); });
  add(2, [](in v) -> out { return std::clamp(v.c, v.d - 500, v.d + 500); });
  add(1, [](in v) -> out { return ((((v.a ^ v.b) << 3) | 5) >> 1) & v.a; });
  add(1, [](in v) { return out{left_alone - set_by_plan} * v.c; });
  add(1, [](in v) -> out { return (v.a >> 9) | 0x40000000; });
  add(1, [](in v) -> out { return (v.first_a >> 9) | 0x40000000; });
  add(1, [](in v) -> out { return v.a + (v.first_b & 3); });
  add(1, [](in v) -> out { return v.a + (v.lane == 2 ? 1 : 0); });
  return rows;
}

/// The cells after every item has run, in the layout of atomic_rows.gbk.
template <class T>
std::vector<T> after_atomics(std::vector<T> cells, std::span<const word> values,
                             std::uint64_t block_items) {
  const auto in_any_order = [](T* cell, T value) {
    cell[0] = static_cast<T>(static_cast<word>(cell[0]) + static_cast<word>(value));
    cell[1] = std::min(cell[1], value);
    cell[2] = std::max(cell[2], value);
    cell[3] &= value;
    cell[4] |= value;
    cell[5] ^= value;
  };
  for (std::uint64_t item = 0; item < values.size(); ++item) {
    const auto value = static_cast<T>(values[item]);
    T* block = &cells[item / block_items * 8 * (block_items + 1)];
    T* own = block + 8 * (item % block_items);
    in_any_order(block + 8 * block_items, value);
    in_any_order(own, value);
    own[6] = value;
    own[7] = item % block_items % 2 == 0 ? value : own[7];
  }
  return cells;
}

step& plan_every_atomic(planner& p, const kernel& code, std::uint64_t blocks,
                        std::uint64_t block_items) {
  const std::uint64_t n = as_value(blocks * block_items);
  const auto values = p.input<word>("values", n, random_bits<word>);
  const auto unsigned_cells = p.inout<word>("unsigned", 8 * (n + blocks), random_bits<word>);
  const auto signed_cells = p.inout<int>("signed", 8 * (n + blocks), random_bits<int>);
  const auto olds = p.output<word>("olds", 16 * n);
  p.max_passes(1);

  simulation cells(p);
  cells.expect(unsigned_cells, [=] {
    return after_atomics(initial_copy(unsigned_cells), values.initial(), block_items);
  });
  cells.expect(signed_cells, [=] {
    return after_atomics(initial_copy(signed_cells), values.initial(), block_items);
  });
  p.expect(olds, [=](std::uint64_t i) {
    const std::uint64_t cell = 8 * (i / 16 + i / 16 / block_items) + i % 8;
    return exactly(i % 16 < 8 ? unsigned_cells[cell] : static_cast<word>(signed_cells[cell]));
  });
  return p.dispatch(code, n, {values, unsigned_cells, signed_cells, olds, as_value(block_items)});
}

}  // namespace

void plan_integers(planner& p) {
  const std::uint64_t n = as_value(p.size());
  const std::vector<row> rows = table();
  const std::uint64_t row_elements = 4 * rows.size();
  const auto first = p.input<word>("first", 4 * n, random_bits<word>);
  const auto second = p.input<word>("second", 4 * n, random_bits<word>);
  const auto third = p.input<int>("third", 4 * n, uniform(-1000, 1000));
  const auto fourth = p.input<int>("fourth", 4 * n, uniform(-1000, 1000));
  const auto result = p.output<word>("result", row_elements * n);
  p.dispatch(kernel(integers_kernel()).constant("SET_BY_PLAN", set_by_plan), n,
             {as_value(rows.size()), offset, first.per_item(4), second.per_item(4),
              third.per_item(4), fourth.per_item(4), result.per_item(row_elements)});
  p.expect(result, [=](std::uint64_t i) {
    const std::uint64_t x = i / row_elements * 4;
    const std::uint64_t at = x + i % 4;
    const operands lane{first[at], second[at], third[at], fourth[at], first[x], second[x], i % 4};
    return exactly(static_cast<word>(rows[i % row_elements / 4](lane)));
  });
}

void plan_atomics(planner& p) { plan_every_atomic(p, atomics_kernel(), 1, p.size()); }

void plan_shared_atomics(planner& p) {
  constexpr std::uint32_t group = 64;
  plan_every_atomic(p, shared_atomics_kernel(), ceil_div(p.size(), group), group).group(group);
}

}  // namespace gpubench::conformance
