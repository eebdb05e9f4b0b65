// What a report derives: speed-ups, crossovers, the roofline, the profile and slow cards.
#include <doctest/doctest.h>
#include <gpubench/plan.h>

#include <algorithm>

#include "analysis/fleet.hpp"
#include "analysis/winners.hpp"
#include "formats/summary.hpp"
#include "results/merge.hpp"
#include "support/generated.hpp"

namespace gpubench::test {
namespace {

using analysis::bound_kind;
using analysis::crossing_kind;

/// A result set with the runs that it points into.
struct reading {
  std::vector<results::document> runs;
  std::vector<analysis::input> inputs;
  analysis::result_set all;

  explicit reading(std::vector<results::document> given) : runs(std::move(given)) {
    for (const results::document& run : runs) {
      inputs.push_back({"file" + std::to_string(inputs.size()), &run});
    }
    all = analysis::make_result_set(inputs);
  }

  [[nodiscard]] const analysis::entry& at(const std::string& id_start) const {
    return all.entries.at(std::ranges::find_if(all.entries,
                                               [&](const analysis::entry& each) {
                                                 return each.result->id.starts_with(id_start);
                                               }) -
                          all.entries.begin());
  }

  [[nodiscard]] std::string table() const {
    return formats::to_plain(summarise(all, formats::detail::condensed));
  }
};

/// The CPU takes 100 ns at each of the sizes 1, 2, 3 and so on.
analysis::crossing crossing_of(const std::vector<std::vector<double>>& gpu_rounds_ns) {
  results::document run = empty_run();
  for (std::size_t i = 0; i < gpu_rounds_ns.size(); ++i) {
    add_result(run, "add", i + 1, "threads:0", {100});
    add_result(run, "add", i + 1, "api:0", gpu_rounds_ns[i]);
  }
  return analysis::find_crossovers(reading({run}).all).at(0).kernel;
}

/// 12 B/ns from memory, 100 flop/ns, and 1,000 ns a launch.
results::document profile_run(const std::string& machine) {
  results::document run = empty_run(machine);
  add_result(run, "stream", 1'000'000, "api:0", {1e6}).profile = GB_PROFILE_BANDWIDTH;
  auto& cached = add_result(run, "stream", 100'000, "api:0", {1e4});
  cached.profile = GB_PROFILE_BANDWIDTH;
  cached.flags = {"fits_in_cache"};
  auto& peak = add_result(run, "peak", 1000, "api:0", {1e6});
  peak.profile = GB_PROFILE_COMPUTE;
  peak.work->flops = 1e8;
  add_result(run, "launch", 1, "api:0", {1000}).profile = GB_PROFILE_LAUNCH;
  return run;
}

std::vector<results::document> fleet_of(std::size_t nodes, noise& random, int gpus = 1) {
  std::vector<results::document> runs;
  runs.reserve(nodes);
  for (std::size_t i = 0; i < nodes; ++i) {
    runs.push_back(node_run("node" + std::to_string(i), random, 1, gpus));
  }
  return runs;
}

TEST_CASE("speed-ups are over the reference's baseline and the best CPU result of one problem") {
  results::document run = empty_run();
  add_result(run, "add", 10, "plain:0", {1000});
  add_result(run, "add", 10, "plain:0", {800}, "tuned");
  add_result(run, "add", 10, "threads:0", {100}, "tuned");
  add_result(run, "add", 10, "threads:0", {1}, "other").params = {{"type", "f16"}};
  set_failure(add_result(run, "add", 10, "threads:0", {1}), results::case_status::wrong_result,
              "off by 1");
  add_result(run, "add", 10, "api:0", {20});
  add_result(run, "add", 20, "api:0", {40});
  const reading read({run});
  CHECK(read.at("add/baseline/10/api").over_reference() == 50);
  CHECK(read.at("add/baseline/10/api").over_best_cpu() == 5);
  CHECK_FALSE(read.at("add/baseline/20/api").over_best_cpu());
  CHECK(contains(read.table(), "off by 1"));
}

TEST_CASE("a set tunable belongs to the variant, and leaves the speed-ups alone") {
  results::document run = empty_run();
  add_result(run, "add", 10, "plain:0", {1000});
  auto& tuned = add_result(run, "add", 10, "plain:0", {250}, "tuned");
  tuned.params = {{"group", 64}};
  tuned.tunables = words{"group"};
  const reading read({run});
  CHECK(read.at("add/tuned").over_reference() == 4);
  CHECK(read.at("add/tuned").label.variant == "tuned group=64");
  CHECK(read.at("add/tuned").label.problem.empty());
  CHECK(find_series(read.all).size() == 1);
}

TEST_CASE("two revisions, or two inputs of one name, are two problems with two labels") {
  results::document run = empty_run();
  add_result(run, "add", 10, "plain:0", {1000});
  add_result(run, "add", 10, "api:0", {10});
  words labels;
  SUBCASE("revisions") {
    run.results[1].revision = 2;
    labels = {"revision=0", "revision=2"};
  }
  SUBCASE("inputs") {
    run.results[0].params = run.results[1].params = {{"image", "a.png"}};
    run.results[0].input_hashes = {{"image", "crc64:0000000011111111"}};
    run.results[1].input_hashes = {{"image", "crc64:0000000022222222"}};
    labels = {"image=a.png image#11111111", "image=a.png image#22222222"};
  }
  const reading read({run});
  const analysis::entry& gpu = read.at("add/baseline/10/api");
  CHECK_FALSE(gpu.over_reference());
  CHECK_FALSE(gpu.over_best_cpu());
  CHECK(find_series(read.all).size() == 2);
  CHECK(find_crossovers(read.all).empty());
  CHECK(words{read.at("add/baseline/10/plain").label.problem, gpu.label.problem} == labels);
}

TEST_CASE("cases that differ only in fixed counts have labels of their own") {
  results::document run = empty_run();
  add_result(run, "add", 10, "api:0", {10});
  add_result(run, "add", 10, "api:0", {10}).id += ",samples=50";
  add_result(run, "mul", 10, "api:0", {10}).id += ",samples=50";
  const reading read({run});
  CHECK(read.all.entries[0].label.place == "api:0");
  CHECK(read.all.entries[1].label.place == "api:0 samples=50");
  CHECK(read.at("mul").label.place == "api:0");
}

TEST_CASE("the legend names each reference that was used") {
  results::document run = empty_run();
  add_result(run, "add", 10, "plain:0", {5}, "aligned");
  add_result(run, "add", 10, "plain:0", {10});
  CHECK(contains(reading({run}).table(), "over baseline on plain. "));
  add_result(run, "mul", 10, "plain:0", {10}, "naive");
  CHECK(contains(reading({run}).table(),
                 "over baseline on plain (add); over naive on plain (mul). "));
}

TEST_CASE("with transfers, a CPU that has no total costs its kernel time") {
  results::document run = empty_run();
  add_result(run, "add", 10, "threads:0", {100});
  set_phase(add_result(run, "add", 10, "api:0", {10}), results::phase_kind::total, {400});
  CHECK(reading({run}).at("add/baseline/10/api").over_best_cpu(results::phase_kind::total) == 0.25);
}

TEST_CASE("a node on another revision has no peers") {
  noise random(4);
  std::vector<results::document> runs = fleet_of(8, random);
  runs[3] = node_run("node3", random, 2);
  CHECK(inspect_fleet(reading(runs).all).slow_cards.size() == 1);
  for (results::case_result& each : runs[3].results) {
    each.revision = 2;
  }
  CHECK(inspect_fleet(reading(runs).all).slow_cards.empty());
  CHECK(contains(reading(runs).table(), "memory=copy revision=2"));
}

TEST_CASE("repeats of a case stand side by side, and shards from like machines are one sweep") {
  results::document cpu_part = empty_run("a");
  add_result(cpu_part, "add", 10, "threads:0", {100});
  results::document gpu_part = empty_run("b");
  add_result(gpu_part, "add", 10, "api:0", {25});
  CHECK(reading({cpu_part, gpu_part}).at("add/baseline/10/api").over_best_cpu() == 4);
  CHECK(reading({cpu_part, cpu_part}).all.sources.at(1).label == "file1");

  gpu_part.machines[0].processor = "Another CPU";
  const reading apart({cpu_part, gpu_part});
  CHECK_FALSE(apart.at("add/baseline/10/api").over_best_cpu());
  CHECK(apart.all.sources.at(1).label == "b");
}

TEST_CASE("a crossover is the range after which the GPU keeps winning") {
  const auto is = [](const analysis::crossing& found, crossing_kind wins, std::uint64_t from,
                     std::uint64_t to) {
    return found.wins == wins && found.from == from && found.to == to;
  };
  CHECK(is(crossing_of({{300}, {200}, {50}, {25}}), crossing_kind::between, 2, 3));
  CHECK(is(crossing_of({{50}, {200}, {50}}), crossing_kind::between, 2, 3));
  CHECK(is(crossing_of({{300}, {90, 105, 110}, {90, 95, 110}, {25}, {20}}), crossing_kind::between,
           1, 4));
  CHECK(is(crossing_of({{50}, {25}}), crossing_kind::always, 1, 2));
  CHECK(is(crossing_of({{300}, {200}}), crossing_kind::never, 1, 2));
  CHECK(is(crossing_of({{300}, {50}, {200}}), crossing_kind::only, 2, 2));
  CHECK(crossing_of({{300}, {25}}).speedup == 4);
  CHECK(crossing_of({{90, 95, 110}}).within_noise);
}

TEST_CASE("the summary ends with the crossovers, and a software device is no GPU") {
  results::document run = empty_run();
  for (const std::uint64_t size : {1000, 1'000'000}) {
    add_result(run, "add", size, "threads:0", {static_cast<double>(size)});
    set_phase(add_result(run, "add", size, "api:0", {5000}), results::phase_kind::total, {4e6});
  }
  const std::string table = reading({run}).table();
  const std::string last_line = table.substr(table.rfind('\n', table.size() - 2));
  CHECK(contains(last_line,
                 "between 1k and 1M  200× faster at 1M  not up to 1M    4.00× slower at 1M"));

  run.devices[2].kind = results::device_kind::cpu;
  run.devices[2].software = true;
  CHECK(contains(reading({run}).table(), "api:0 (software)"));
  CHECK(contains(reading({run}).table(), "No GPU was measured"));
}

TEST_CASE("the roofline names the ceiling that binds, from this file or another machine's") {
  results::document run = empty_run();
  add_result(run, "streams", 1'000'000, "api:0", {2e6});
  add_result(run, "computes", 1000, "api:0", {4e6}).work->flops = 1e8;
  add_result(run, "tiny", 10, "api:0", {1250});
  add_result(run, "cached", 1'000'000, "api:0", {2e5}).flags = {"fits_in_cache"};
  add_result(run, "cheats", 1'000'000, "api:0", {5e5});
  *add_result(run, "doubles", 1000, "api:0", {4e6}).work = {1000, 12'000, 1e8, "f64", 1};
  add_result(run, "streams", 1'000'000, "threads:0", {2e6});
  for (const char* machine : {"node", "elsewhere"}) {
    results::document profile = profile_run(machine);
    profile.machines[0].processor = machine == std::string("node") ? "Example CPU" : "Another CPU";
    const reading read({run, profile});
    const auto place = [&](const char* workload) { return read.at(workload).roofline; };
    const analysis::roofline_point streams = place("streams/baseline/1000000/api");
    CHECK(streams.bound == bound_kind::memory);
    CHECK(*streams.share == doctest::Approx(0.5));
    CHECK(*streams.flops_per_byte == doctest::Approx(1.0 / 12));
    CHECK(place("computes").bound == bound_kind::compute);
    CHECK(*place("computes").share == doctest::Approx(0.25));
    CHECK(place("tiny").bound == bound_kind::launch);
    CHECK(*place("tiny").share == doctest::Approx(0.8));
    CHECK(place("cached").bound == bound_kind::cache);
    CHECK_FALSE(place("cached").share);
    CHECK_FALSE(place("doubles").bound);
    CHECK(read.at("cheats").marks() == words{"above_ceiling"});
    CHECK_FALSE(read.at("streams/baseline/1000000/threads").roofline.roof);
  }
}

TEST_CASE("a profile is one figure a line, not a table of its cases") {
  results::document run = profile_run("node");
  for (const std::uint64_t size : {1024, 2048, 1 << 20, 1 << 21}) {
    add_result(run, "chase", size, "api:0",
               {(size < 4096 ? 2.0 : 90.0) * static_cast<double>(size)})
        .profile = GB_PROFILE_LATENCY;
  }
  const std::string table = reading({run}).table();
  CHECK(contains(table, "12.0 GB/s"));
  CHECK_FALSE(contains(table, "120 GB/s"));
  CHECK(contains(table, "100 GFLOP/s"));
  CHECK(contains(table, "2.00 ns to 24.0 KiB, 90.0 ns to 24.0 MiB"));
  CHECK_FALSE(contains(table, "baseline"));
}

TEST_CASE("emulated f64 sets no ceiling, and is marked in the profile") {
  results::document run = profile_run("node");
  auto& emulated = add_result(run, "peak64", 1000, "api:0", {1e6});
  emulated.profile = GB_PROFILE_COMPUTE;
  emulated.work->flops = 1e6;
  emulated.work->arithmetic = "f64";
  CHECK(reading({run}).at("peak64").roofline.bound == bound_kind::compute);
  emulated.flags = {"emulated_f64"};
  CHECK_FALSE(reading({run}).at("peak64").roofline.bound);
  CHECK(contains(reading({run}).table(), "# emulated_f64"));
}

TEST_CASE("tuned values come in the form that a config takes") {
  results::document run = empty_run();
  auto& result = add_result(run, "add", 10, "api:0", {1});
  result.params = {{"type", "f64"}};
  result.tuning = {{"group", 256}};
  CHECK_FALSE(contains(reading({run}).table(), "group"));
  result.flags = {"tuned"};
  CHECK(contains(reading({run}).table(), R"("params": {"group": 256, "type": "f64"})"));
}

TEST_CASE("one node 10% slow among 1,000 is named, and no other") {
  for (const std::uint64_t seed : {1, 2, 3}) {
    noise random(seed);
    std::vector<results::document> runs = fleet_of(1000, random);
    runs[617] = node_run("node617", random, 1.1);
    const analysis::fleet found = analysis::inspect_fleet(reading(std::move(runs)).all);
    REQUIRE(found.slow_cards.size() == 1);
    CHECK(found.slow_cards[0].node == "node617");
    CHECK(found.slow_cards[0].uuid == "uuid-node617-0");
    CHECK(found.slow_cards[0].ratio == doctest::Approx(1.1).epsilon(0.02));
    CHECK(found.short_nodes.empty());
  }
}

TEST_CASE("cards whose UUIDs repeat from node to node are told apart, merged or not") {
  noise random(5);
  std::vector<results::document> runs = fleet_of(8, random);
  runs[3] = node_run("node3", random, 1.3);
  for (results::document& run : runs) {
    run.devices.back().uuid = "the same everywhere";
  }
  SUBCASE("a file for each node") {}
  SUBCASE("one file") {
    std::vector<results::named_document> parts;
    parts.reserve(runs.size());
    for (const results::document& run : runs) {
      parts.push_back({run.machines[0].name, run});
    }
    runs = {results::merge(parts).content};
  }
  const analysis::fleet found = analysis::inspect_fleet(reading(std::move(runs)).all);
  CHECK(found.cards_judged == 8);
  CHECK(found.short_nodes.empty());
  REQUIRE(found.slow_cards.size() == 1);
  CHECK(found.slow_cards[0].node == "node3");
  CHECK(found.slow_cards[0].peers == 7);
}

TEST_CASE("a card is judged against its own model, and missing cards are counted") {
  noise random(4);
  std::vector<results::document> runs = fleet_of(20, random, 2);
  runs[3] = node_run("node3", random, 1.1, 2);
  runs[5] = node_run("node5", random, 1, 1);
  runs[7] = node_run("node7", random, 3, 2);
  runs[7].devices.back().name = "Older GPU";
  set_phase(runs[8].results[0], results::phase_kind::kernel, {1300, 1310, 1320});
  set_phase(runs[9].results[0], results::phase_kind::kernel,
            {1000, 1310, 1320});  // a passing disturbance
  const analysis::fleet found = analysis::inspect_fleet(reading(std::move(runs)).all);
  REQUIRE(found.slow_cards.size() == 2);
  CHECK(found.slow_cards[0].uuid == "uuid-node3-1");
  CHECK(found.slow_cards[1].node == "node8");
  CHECK(found.slow_cards[1].case_.value().starts_with("add/baseline/1000/"));
  REQUIRE(found.short_nodes.size() == 1);
  CHECK(found.short_nodes[0].node == "node5");
}

}  // namespace
}  // namespace gpubench::test
