// Where threads go on processors with several kinds of core, and on those with one.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <gpubench/internal/placement.hpp>

#include "backends/cpu-threaded/pinned_team.hpp"
#include "made_up_machine.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

constexpr std::uint64_t mebibyte = 1U << 20U;

std::string numbers_of(const std::vector<cpu_set>& shares) {
  std::vector<int> numbers(shares.size());
  std::ranges::transform(shares, numbers.begin(),
                         [](const cpu_set& each) { return hwloc_bitmap_first(each.get()); });
  return fmt::to_string(fmt::join(numbers, " "));
}

std::string places(const made_up_machine& machine, unsigned threads) {
  return numbers_of(places_for(machine.get(), threads));
}

/// Three P-cores of two hardware threads, 0-1, 4-5 and 8-9; two clusters of two E-cores, 12 to 18.
made_up_machine intel_layout() {
  made_up_machine machine("pack:1 l3:1(size=8388608) l2:5(size=2097152) core:2 pu:2");
  machine.only("0-1,4-5,8-9,12,14,16,18");
  return machine;
}

/// Four little cores, then four big ones, with no cache in common.
made_up_machine arm_machine() {
  made_up_machine machine("pack:1 l2:2(size=4194304) core:4 pu:1");
  machine.kind("0-3", {{"LinuxCapacity", "414"}})
      .kind("4-5", {{"LinuxCapacity", "1024"}})
      .kind("6-7", {{"LinuxCapacity", "1002"}})
      .l2_bytes("4-7", 12 * mebibyte);
  return machine;
}

TEST_CASE("threads take P-cores, then E-cores, then the P-cores' second threads") {
  made_up_machine machine = intel_layout();
  SUBCASE("told apart by type") {
    machine.kind("0-9", {{"CoreType", "IntelCore"}}).kind("12-18", {{"CoreType", "IntelAtom"}});
  }
  SUBCASE("by frequency, with a favoured core, which leaves hwloc without a ranking") {
    machine.kind("0-1", {{"FrequencyMaxMHz", "5200"}, {"FrequencyBaseMHz", "1900"}})
        .kind("4-9", {{"FrequencyMaxMHz", "5000"}, {"FrequencyBaseMHz", "1900"}})
        .kind("12-18", {{"FrequencyMaxMHz", "3900"}, {"FrequencyBaseMHz", "1400"}});
  }
  SUBCASE("by rank alone") { machine.kind("0-9", {}, 1).kind("12-18", {}, 0); }
  CHECK(core_kinds(machine.get()).size() == 2);
  CHECK(places(machine, 1) == "0");
  CHECK(places(machine, 3) == "0 4 8");
  CHECK(places(machine, 5) == "0 4 8 12 16");
  CHECK(places(machine, 7) == "0 4 8 12 14 16 18");
  CHECK(places(machine, 8) == "0 4 8 12 14 16 18 1");
  CHECK(places(machine, 99) == "0 4 8 12 14 16 18 1 5 9");
  CHECK(reachable_cache_bytes(machine.get(), 1) == 8 * mebibyte);
  CHECK(reachable_cache_bytes(machine.get(), 7) == 10 * mebibyte);
}

TEST_CASE("big cores come first, though the little ones have the lower numbers") {
  const made_up_machine machine = arm_machine();
  CHECK(places(machine, 1) == "4");
  CHECK(places(machine, 5) == "4 5 6 7 0");
  CHECK(reachable_cache_bytes(machine.get(), 1) == 12 * mebibyte);
  CHECK(reachable_cache_bytes(machine.get(), 4) == 12 * mebibyte);
  CHECK(reachable_cache_bytes(machine.get(), 5) == 16 * mebibyte);
}

TEST_CASE("only the cores in the affinity mask count") {
  CHECK(places(arm_machine().only("1-2,7"), 3) == "7 1 2");
  CHECK(core_kinds(arm_machine().only("0-3").get()).size() == 1);
  // A core's second hardware thread is its first, where the mask has only that.
  CHECK(places(intel_layout().kind("0-9", {}, 1).kind("12-18", {}, 0).only("1,4-5,12"), 4) ==
        "1 4 12 5");
}

TEST_CASE("cores of which nothing is stated are still used") {
  CHECK(places(made_up_machine("pack:1 core:4 pu:1").kind("3", {}, 1).kind("2", {}, 0), 4) ==
        "3 0 1 2");
}

TEST_CASE("on a uniform machine threads lie far apart, even if some cores boost higher") {
  made_up_machine machine("pack:2 l3:2(size=33554432) core:2 pu:2");
  SUBCASE("no kinds") {}
  SUBCASE("favoured cores") {
    machine.kind("0-11", {{"FrequencyMaxMHz", "4800"}})
        .kind("12-15", {{"FrequencyMaxMHz", "5200"}});
  }
  CHECK(core_kinds(machine.get()).size() == 1);
  CHECK(places(machine, 2) == "0 8");
  CHECK(places(machine, 4) == "0 4 8 12");
  CHECK(places(machine, 12) == "0 1 2 4 5 6 8 9 10 12 13 14");
  CHECK(reachable_cache_bytes(machine.get(), 1) == 32 * mebibyte);
  CHECK(reachable_cache_bytes(machine.get(), 3) == 96 * mebibyte);
  CHECK(reachable_cache_bytes(machine.get(), 16) == 128 * mebibyte);
}

const bool one_core = hwloc_bitmap_weight(all_cpus(allowed_topology()).get()) < 2;

/// Passes off this machine's first allowed core as a little one, and its last as a big one.
struct pretended_hybrid {
  cpu_set allowed = all_cpus(allowed_topology());
  std::string little = std::to_string(hwloc_bitmap_first(allowed.get()));
  std::string big = std::to_string(hwloc_bitmap_last(allowed.get()));
  scratch_dir folder;
  environment settings = made_up_machine("pack:1 l2:1024(size=1048576) core:1 pu:1")
                             .only(little + ',' + big)
                             .kind(little, {{"LinuxCapacity", "400"}})
                             .kind(big, {{"LinuxCapacity", "1024"}})
                             .l2_bytes(big, 3 * mebibyte)
                             .saved_in(folder);
};

TEST_CASE_FIXTURE(pretended_hybrid,
                  "cpu-scalar and a lone thread run on the big core" * doctest::skip(one_core)) {
  const sweep_outcome outcome =
      run_sweep(briefly + words{"--plugin-dir", fixture_dir("own_cores"), "--workload", "own_cores",
                                "--backend", "cpu-scalar,cpu-threaded", "--param", "threads=1"},
                settings);
  for (const char* backend : {"cpu-scalar", "cpu-threaded"}) {
    const results::case_result& result = outcome.only(backend);
    CHECK_MESSAGE(contains(*result.reason, "cores: " + big + '.'), result.id, *result.reason);
  }
}

TEST_CASE_FIXTURE(pretended_hybrid,
                  "a team knows whether it spans kinds" * doctest::skip(one_core)) {
  setenv("HWLOC_XMLFILE", settings.at("HWLOC_XMLFILE").c_str(), 1);
  CHECK(!cpu::pinned_team(1)->spans_kinds());
  CHECK(cpu::pinned_team(2)->spans_kinds());
  unsetenv("HWLOC_XMLFILE");
}

TEST_CASE_FIXTURE(pretended_hybrid,
                  "results are right when threads steal work" * doctest::skip(one_core)) {
  const sweep_outcome outcome =
      run_sweep(briefly + words{"--workload", "mandelbrot,histogram,closest_unit", "--size",
                                "1,2011", "--backend", "cpu-threaded", "--param", "threads=2"},
                settings);
  check_all_ok(outcome);
  CHECK(outcome.devices.at(0).compute_units == 2);
  CHECK(outcome.devices.at(0).cache_bytes == 4 * mebibyte);
}

}  // namespace
}  // namespace gpubench::test
