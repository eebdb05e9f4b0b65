// Each way in which the ABI grows, from a plugin's side and from the host's.
#include <doctest/doctest.h>

#include <gpubench/backend.hpp>
#include <gpubench/workload.hpp>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

/// A copy of the `neighbour` plugin, with the files that it names.
struct neighbour_dir : scratch_dir {
  neighbour_dir() {
    fs::copy(fixture_dir("neighbour"), path());
    fs::create_directory(path() / "data");
    write("factor.txt", "3");
    write("data/notes.txt", "notes");
  }

  [[nodiscard]] words sweep(const std::string& variant = "baseline") const {
    return {"--plugin-dir", path(),       "--workload", "neighbour", "--variant",  variant,
            "--backend",    "cpu-scalar", "--rounds",   "2",         "--max-time", "0.001"};
  }
  [[nodiscard]] finished list(const std::string& format, const environment& extra = {}) const {
    return run_host({"list", "--plugin-dir", path(), "--format", format}, extra);
  }
};

TEST_CASE("a plugin is told its own path and the host's ABI") {
  const neighbour_dir dir;
  CHECK(contains(dir.list("json").out,
                 dir / "neighbour.so" + " in ABI 1." + std::to_string(GB_ABI_MINOR)));
}

TEST_CASE("a plugin declines a host with a reason") {
  const neighbour_dir dir;
  const finished listed = dir.list("table", {{"NEIGHBOUR_DECLINES", "1"}});
  CHECK(listed.exit_code == 0);
  const std::string version = run_host({"--version"}).out.substr(std::strlen("gpubench-host "));
  CHECK(contains(listed.out, "it declines this host: it wants more than gpubench " + version));
}

TEST_CASE("a C++ plugin declines only the hosts below its minimum") {
  CHECK(plugin_bridge("any", "", {}).view_for(1, 0) != nullptr);
  const plugin_bridge needy("needy", "", {.min_abi_minor = 1});
  CHECK(needy.view_for(1, 0) == nullptr);
  CHECK(needy.view_for(1, 1) != nullptr);
}

TEST_CASE("a 1.0 host finds a C++ plugin's workloads and backends without calling init") {
  const plugin_bridge both("both", "",
                           {.components = {component_of(workload{.name = "work"}),
                                           component_of(backend{.name = "device"})}});
  const gb_plugin* view = both.view_for(1, 0);
  REQUIRE(view->workload_count == 1);
  REQUIRE(view->backend_count == 1);
  CHECK(std::string(view->workloads[0]->name) == "work");
  CHECK(std::string(view->backends[0]->name) == "device");
  CHECK(view->component_count == 0);
}

TEST_CASE("each C++ bridge offers the extensions that it is given") {
  const int table = 0;
  const std::vector<extension> offered{{.id = "tests.mine/1", .table = &table}};
  const auto check_offers = [&](const auto* view) {
    CHECK(view->extension(view, "tests.mine/1") == &table);
    CHECK(view->extension(view, "tests.mine/2") == nullptr);
  };
  check_offers(backend_bridge({.name = "b", .extensions = offered}).view());
  check_offers(workload_bridge({.name = "w", .extensions = offered}).view());
  check_offers(plugin_bridge("p", "", {.extensions = offered}).view_for(1, 1));
}

TEST_CASE("a workload may come as a component") {
  check_all_ok(run_sweep(briefly + words{"--plugin-dir", fixture_dir("components"), "--workload",
                                         "v1_workload", "--backend", "cpu-scalar"}));
}

TEST_CASE("what needs a newer host is named, and the rest of its plugin runs") {
  const neighbour_dir dir;
  for (const char* format : {"table", "json"}) {
    const std::string listed = dir.list(format).out;
    CHECK(contains(listed, "its kind, tests.oracle/1, needs a newer host"));
    CHECK(contains(listed, "'shape' is of option type 99, which needs a newer host"));
  }
  const sweep_outcome sweep = run_sweep(dir.sweep("baseline,later"));
  CHECK(sweep.only("/baseline/").status == results::case_status::ok);
  CHECK(sweep.only("/later/").status == results::case_status::unsupported);
  CHECK(contains(sweep.only("/later/").reason.value_or(""), "needs a newer host"));

  const finished asked = run_host({"--plugin-dir", dir.path(), "--workload", "later_option"});
  CHECK(asked.exit_code == 1);
  CHECK(contains(asked.err, "needs a newer host"));
}

TEST_CASE("results hold the hashes of the files that a plugin reads") {
  const neighbour_dir dir;
  const auto hashes_with = [&](int factor) {
    dir.write("factor.txt", std::to_string(factor));
    const sweep_outcome sweep = run_sweep(dir.sweep());
    CHECK(sweep.only().metrics.at("factor") == factor);
    const auto record =
        std::ranges::find(sweep.plugins, "neighbour", &results::plugin_record::name);
    REQUIRE(record != sweep.plugins.end());
    return record->files;
  };
  const auto before = hashes_with(3);
  const auto after = hashes_with(5);
  CHECK(before.size() == 2);
  CHECK(before.at("data/notes.txt") == after.at("data/notes.txt"));
  CHECK(before.at("factor.txt") != after.at("factor.txt"));
}

TEST_CASE("a plugin whose file is missing is unavailable") {
  const neighbour_dir dir;
  fs::remove(dir / "factor.txt");
  const finished listed = dir.list("table");
  CHECK(listed.exit_code == 0);
  CHECK(contains(listed.out, "'neighbour' reads " + dir / "factor.txt" + ", which is not a file"));
}

TEST_CASE("a change to a workload's file stops a sweep, until it is put back") {
  const neighbour_dir dir;
  fs::last_write_time(dir / "factor.txt", fs::file_time_type::clock::now() - std::chrono::hours(1));
  const words sweep = dir.sweep() + words{"--output", dir / "out.json"};
  const finished stopped = run_host(sweep, {{"NEIGHBOUR_EDITS_ITS_FILE", "1"}});
  CHECK(stopped.exit_code == 1);
  CHECK(contains(stopped.err, "factor.txt changed during the run"));

  const finished refused = run_host(sweep + words{"--resume"});
  CHECK(refused.exit_code == 2);
  CHECK(contains(refused.err, "plugin 'neighbour' changed, or a file that it reads did"));

  dir.write("factor.txt", "3");
  CHECK(run_host(sweep + words{"--resume"}).exit_code == 0);
}

TEST_CASE("fast maths is recorded only where the backend applied it") {
  const sweep_outcome sweep = run_sweep(
      briefly + words{"--plugin-dir", fixture_dir("fast_math"), "--workload", "fast_math"});
  check_all_ok(sweep);
  CHECK(sweep.results.size() >= required_backends().size());
  for (const results::case_result& each : sweep.results) {
    CHECK_MESSAGE(
        each.kernels.at(0).fast_math == (each.backend == "opencl" || each.backend == "cuda"),
        each.id);
  }
}

}  // namespace
}  // namespace gpubench::test
