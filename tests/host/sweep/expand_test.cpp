#include "sweep/expand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "config/read.hpp"
#include "support/property.hpp"

namespace gpubench::test {
namespace {

/// Two GPUs behind one backend, a processor behind another, and one workload.
struct machine {
  sweep::plugin_index plugins{
      .backends = {{.name = "api"},
                   {.name = "cores", .options = {{.name = "threads", .default_ = "4"}}}},
      .workloads = {{.name = "job",
                     .sizes = {8},
                     .variants = {{.name = "plain"}, {.name = "cpu_only", .needs = {"functions"}}},
                     .parameters = {{.name = "k", .default_ = "1"},
                                    {.name = "note", .type = protocol::option_type::text}},
                     .tunables = {{.name = "tile", .variant = "cpu_only", .candidates = {2, 4}}}}}};
  sweep::listings devices{
      {&plugins.backends[0],
       {{{.name = "Acme 4090", .limits = {.kind = GB_DEVICE_GPU, .memory_kinds = GB_MEMORY_DEVICE}},
         {.name = "Small",
          .limits = {.kind = GB_DEVICE_GPU,
                     .flags = GB_DEVICE_INTEGRATED,
                     .memory_kinds = GB_MEMORY_DEVICE}}}}},
      {&plugins.backends[1],
       {{{.name = "Chip",
          .abilities = {"functions"},
          .limits = {.memory_kinds = GB_MEMORY_WRAPPED}}}}}};

  [[nodiscard]] sweep::case_list plan(const std::string& text,
                                      const config::overrides& given = {}) const {
    return sweep::expand(
        sweep::select_entries(config::read_config(text, "test.json"), given, plugins), devices, {});
  }
};

std::multiset<std::string> ids(const sweep::case_list& plan) {
  std::multiset<std::string> all;
  for (const sweep::sweep_case& each : plan.cases) {
    all.insert(each.key.id());
  }
  return all;
}

std::vector<std::uint64_t> any_numbers() {
  std::vector<std::uint64_t> numbers(any_of(1, 4));
  std::ranges::generate(numbers, [] { return any_of(1, 6); });
  return numbers;
}

std::size_t distinct(const std::vector<std::uint64_t>& numbers) {
  return std::set(numbers.begin(), numbers.end()).size();
}

}  // namespace

TEST_CASE_FIXTURE(
    machine, "a sweep is each combination once, its shards part it, and its config repeats it") {
  check_property([&] {
    const auto sizes = any_numbers();
    const auto ks = any_numbers();
    const auto threads = any_numbers();
    const std::string text = fmt::format(
        R"({{"backends": ["api", {{"name": "cores", "threads": [{}]}}], "sizes": [{}],
             "workloads": {{"name": "job", "memory": ["copy", "mapped"], "params": {{"k": [{}], "tile": "all"}}}}}})",
        fmt::join(threads, ","), fmt::join(sizes, ","), fmt::join(ks, ","));
    const auto all = ids(plan(text));
    // Two GPUs in two modes; the processor in one, as `plain` and as `cpu_only` with two tiles.
    RC_ASSERT(all.size() == distinct(sizes) * distinct(ks) * (4 + 3 * distinct(threads)));
    RC_ASSERT(std::set(all.begin(), all.end()).size() == all.size());
    RC_ASSERT(ids(plan(plan(text).resolved.text)) == all);

    std::multiset<std::string> joined;
    for (std::uint64_t count = any_of(1, 4), index = 0; index < count; ++index) {
      sweep::case_list shard = plan(text);
      keep_shard(shard, {index, count});
      joined.merge(ids(shard));
    }
    RC_ASSERT(joined == all);
  });
}

TEST_CASE_FIXTURE(machine, "an id ends with every setting, sorted and escaped") {
  CHECK(
      ids(plan(
          R"({"backends": "cores", "workloads": {"name": "job", "variants": "plain", "params": {"note": "a/b, c=é"}}})")) ==
      std::multiset<std::string>{
          "job/plain/8/cores:0/cache=warm,k=1,memory=host,note=a%2Fb%2C%20c%3D%C3%A9,threads=4"});
}

TEST_CASE_FIXTURE(machine, "a stored result gives back its case's key") {
  const sweep::case_list list = plan(R"({"measure": {"samples": 7, "cache": ["warm", "cold"]},
      "workloads": {"name": "job", "params": {"tile": "all", "note": "x,samples=9/"}}})");
  for (const sweep::sweep_case& each : list.cases) {
    results::case_result result;
    identify(result, each);
    CHECK(key_of(result) == each.key);
    CHECK(each.key.implementation.tunables.contains("tile") == (result.variant == "cpu_only"));
    CHECK(!each.key.problem.params.contains("tile"));
  }
  CHECK(list.cases.size() == 10);
}

TEST_CASE_FIXTURE(machine, "sizes come from the option, the entry, the config, then the plugin") {
  const auto size = [&](const std::string& text, const config::overrides& given = {}) {
    return plan(text, given).cases.at(0).key.problem.size;
  };
  CHECK(size(R"({"sizes": 2, "workloads": {"name": "job", "sizes": 3}})", {.sizes = {4}}) == 4);
  CHECK(size(R"({"sizes": 2, "workloads": {"name": "job", "sizes": 3}})") == 3);
  CHECK(size(R"({"sizes": 2})") == 2);
  CHECK(size("{}") == 8);
}

TEST_CASE_FIXTURE(machine, "a device is chosen by index, id, name or kind") {
  using names = std::set<std::string>;
  for (const auto& [selector, expected] : std::map<std::string, names>{{"1", {"api:1"}},
                                                                       {"API:0", {"api:0"}},
                                                                       {"acme", {"api:0"}},
                                                                       {"4090", {"api:0"}},
                                                                       {"gpu", {"api:0", "api:1"}},
                                                                       {"discrete", {"api:0"}},
                                                                       {"integrated", {"api:1"}},
                                                                       {"cpu", {"cores:0"}},
                                                                       {"other", {}}}) {
    const sweep::case_list chosen = plan("{}", {.devices = {{selector, "--device"}}});
    names found;
    for (const sweep::sweep_case& each : chosen.cases) {
      found.insert(each.device->id);
    }
    CHECK_MESSAGE(found == expected, selector);
  }
}

}  // namespace gpubench::test
