#include "measure/split.hpp"

#include <gpubench/cpp/boundary.hpp>

#include "measure/fit.hpp"
#include "support/property.hpp"

namespace gpubench::test {
namespace {

measure::planned_step dispatch(const char* form, std::array<std::uint64_t, 3> items,
                               std::array<std::uint32_t, 3> group) {
  measure::planned_step step{{.repeat = 1}};
  step.code.name = "subject";
  step.form.id = form;
  std::ranges::copy(items, step.items);
  std::ranges::copy(group, step.group);
  return step;
}

}  // namespace

TEST_CASE("pieces cover each item and each byte once, within the device's limits") {
  check_property([] {
    const auto group = static_cast<std::uint32_t>(any_of(1, 64));
    const std::uint64_t items = any_of(1, 300'000);
    const std::uint64_t stride = any_of(1, 16);
    const gb_device device{.max_binding_bytes = any_of(1U << 18U, 1U << 20U),
                           .binding_alignment_bytes = 1U << any_of(0, 8),
                           .max_groups = {any_of(256, 4096)}};
    auto step = dispatch(GB_FORM_ITEM, {items, 1, 1}, {group, 1, 1});
    step.slots = {{.bytes = items * stride, .bytes_per_item = stride}, {.bytes = 100}};

    std::uint64_t next = 0;
    for (const measure::piece& part : measure::split(step, device, *rc::gen::arbitrary<bool>())) {
      RC_ASSERT(part.first_item[0] == next);
      RC_ASSERT(next % group == 0U);
      RC_ASSERT(part.items[0] <= device.max_groups[0] * group);
      RC_ASSERT(part.slots[0].offset_bytes == next * stride);
      RC_ASSERT(part.slots[0].offset_bytes % device.binding_alignment_bytes == 0U);
      RC_ASSERT(part.slots[0].bytes == part.items[0] * stride);
      RC_ASSERT(part.slots[0].bytes <= device.max_binding_bytes);
      RC_ASSERT(part.slots[1].bytes == 100U);
      next += part.items[0];
    }
    RC_ASSERT(next == items);
  });
}

TEST_CASE("any run of tiles runs exactly its own items") {
  check_property([] {
    const std::array items{any_of(1, 20), any_of(1, 9), any_of(1, 4)};
    const gb_device device{.max_groups = {any_of(1, 8), any_of(1, 8), any_of(1, 8)}};
    const auto step = dispatch(GB_FORM_GROUP, items, {3, 2, 1});
    const std::uint64_t row = (items[0] + 2) / 3;
    const std::uint64_t plane = row * ((items[1] + 1) / 2);
    RC_ASSERT(measure::tiling_of(step, device).tiles == plane * items[2]);
    const std::uint64_t begin = any_of(0, plane * items[2] - 1);
    const std::uint64_t end = any_of(begin + 1, plane * items[2]);

    std::vector<int> runs(items[0] * items[1] * items[2]);
    for (const measure::piece& part : measure::split_tiles(step, device, {begin, end})) {
      for (std::uint64_t i = 0; i < part.items[0] * part.items[1] * part.items[2]; ++i) {
        const std::uint64_t x = part.first_item[0] + i % part.items[0];
        const std::uint64_t y = part.first_item[1] + i / part.items[0] % part.items[1];
        const std::uint64_t z = part.first_item[2] + i / part.items[0] / part.items[1];
        ++runs.at(x + items[0] * (y + items[1] * z));
      }
    }
    for (std::uint64_t i = 0; i < runs.size(); ++i) {
      const std::uint64_t tile = i % items[0] / 3 + row * (i / items[0] % items[1] / 2) +
                                 plane * (i / items[0] / items[1]);
      RC_ASSERT(runs[i] == (tile >= begin && tile < end ? 1 : 0));
    }
  });
}

TEST_CASE("a grid is tiled without gaps or overlaps") {
  check_property([] {
    const std::array items{any_of(1, 20), any_of(1, 20), any_of(1, 5)};
    const gb_device device{.max_groups = {any_of(1, 4), any_of(1, 4), any_of(1, 4)}};
    std::vector<int> runs(items[0] * items[1] * items[2]);
    for (const measure::piece& part :
         measure::split(dispatch(GB_FORM_GROUP, items, {3, 2, 1}), device)) {
      RC_ASSERT(part.items[1] <= 2 * device.max_groups[1]);
      for (std::uint64_t i = 0; i < part.items[0] * part.items[1] * part.items[2]; ++i) {
        const std::uint64_t row = i / part.items[0];
        ++runs.at(part.first_item[0] + i % part.items[0] +
                  items[0] * (part.first_item[1] + row % part.items[1] +
                              items[1] * (part.first_item[2] + row / part.items[1])));
      }
    }
    RC_ASSERT(std::ranges::count(runs, 1) == std::ssize(runs));
  });
}

TEST_CASE("what cannot be split is unsupported, with the numbers") {
  const gb_device device{.max_binding_bytes = 4096, .max_groups = {10}, .max_group_items = 128};
  CHECK_THROWS_WITH_AS(measure::split(dispatch(GB_FORM_OPENCL, {704, 1, 1}, {64, 1, 1}), device),
                       doctest::Contains("11 groups along axis 0, and the device allows 10"),
                       unsupported);
  CHECK_THROWS_WITH_AS(measure::split(dispatch(GB_FORM_ITEM, {1, 1, 1}, {16, 16, 1}), device),
                       doctest::Contains("256 items in a group, and the device allows 128"),
                       unsupported);
  auto whole = dispatch(GB_FORM_ITEM, {1, 1, 1}, {});
  whole.slots = {{.bytes = 5000}};
  CHECK_THROWS_WITH_AS(measure::split(whole, device), doctest::Contains("5000 bytes"), unsupported);
}

TEST_CASE("buffers must fit the device and the host") {
  constexpr std::uint64_t mib = 1U << 20U;
  const std::vector<measure::planned_buffer> buffers{
      {{.role = GB_ROLE_INOUT, .name = "v"}, 100 * mib}};
  const auto fit = [&](const gb_device& device, std::uint64_t host_bytes) {
    measure::require_fit(buffers, results::memory_mode::copy, device, host_bytes);
  };
  const gb_device gpu{.kind = GB_DEVICE_GPU, .memory_kinds = GB_MEMORY_DEVICE};
  gb_device small = gpu;
  small.max_buffer_bytes = 64 * mib;
  gb_device busy = gpu;
  busy.free_memory_bytes = 32 * mib;
  gb_device integrated = gpu;
  integrated.flags = GB_DEVICE_INTEGRATED;

  CHECK_NOTHROW(fit(gpu, 205 * mib));
  CHECK_THROWS_WITH_AS(fit(gpu, 203 * mib), doctest::Contains("needs 204 MiB"), unsupported);
  CHECK_THROWS_WITH_AS(fit(integrated, 205 * mib), doctest::Contains("needs 306 MiB"), unsupported);
  CHECK_THROWS_WITH_AS(fit(small, 999 * mib), doctest::Contains("largest buffer is 64.0 MiB"),
                       unsupported);
  CHECK_THROWS_WITH_AS(fit(busy, 999 * mib), doctest::Contains("free memory is 32.0 MiB"),
                       unsupported);
}

}  // namespace gpubench::test
