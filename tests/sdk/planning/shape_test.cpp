// Fitting groups and sizes to a device.
#include <doctest/doctest.h>

#include <gpubench/cpp/shape.hpp>
#include <gpubench/cpp/sizing.hpp>

namespace gpubench::test {
namespace {

const auto small_gpu = sized(gb_device{.kind = GB_DEVICE_GPU,
                                       .memory_bytes = 1000 * mebi,
                                       .max_group = {512, 512, 64},
                                       .max_group_items = 384});
const auto unlimited_cpu = sized(gb_device{.kind = GB_DEVICE_CPU});

std::uint32_t group_on(const gb_device& device, std::optional<std::int64_t> given) {
  const auto setting = sized(gb_setting{.name = "group", .integer = given.value_or(0)});
  const auto request =
      sized(gb_case{.device = &device, .settings = &setting, .setting_count = given ? 1U : 0U});
  planner p(&request);
  return tuned_group(p, 1024);
}

TEST_CASE("a limit of 0 is none") {
  CHECK(clamp_to_limit(9U, 0) == 9);
  CHECK(clamp_to_limit(9U, 8) == 8);
  CHECK(clamp_to_limit(9U, std::uint64_t{1} << 32U) == 9);
  CHECK(!exceeds_limit(9, 0));
  CHECK(!exceeds_limit(9, 9));
  CHECK(exceeds_limit(9, 8));
}

TEST_CASE("ceil_div rounds up without overflow") {
  CHECK(ceil_div(0, 4) == 0);
  CHECK(ceil_div(8, 4) == 2);
  CHECK(ceil_div(9, 4) == 3);
  CHECK(ceil_div(~std::uint64_t{0}, 2) == std::uint64_t{1} << 63U);
}

TEST_CASE("a default group shrinks to fit, and a group that was asked for is kept or declined") {
  CHECK(group_on(unlimited_cpu, std::nullopt) == 1024);
  CHECK(group_on(small_gpu, std::nullopt) == 256);
  CHECK(group_on(small_gpu, 384) == 384);
  CHECK_THROWS_AS(group_on(small_gpu, 385), unsupported);
  CHECK_THROWS_AS(group_on(unlimited_cpu, 0), unsupported);
}

TEST_CASE("a buffer misses the cache as far as the memory allows") {
  CHECK(uncached_buffer_bytes(small_gpu) == 64 * mebi);
  gb_device large_cache = unlimited_cpu;
  large_cache.cache_bytes = 96 * mebi;
  CHECK(uncached_buffer_bytes(large_cache) == 512 * mebi);
}

}  // namespace
}  // namespace gpubench::test
