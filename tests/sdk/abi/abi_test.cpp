#include <doctest/doctest.h>
#include <gpubench/plan.h>

#include <gpubench/cpp/boundary.hpp>

#include "base/files/input.hpp"
#include "base/json/parse.hpp"
#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const fs::path v1_dir = SOURCE_DIR "/tests/sdk/abi/v1";

/// Whether `now` has all that `stored` has; it may have more keys.
bool holds(const json::value& now, const json::value& stored) {
  if (stored.is_object()) {
    return std::ranges::all_of(stored.get_object(), [&](const auto& field) {
      return now.as_object().contains(field.key()) && holds(now.at(field.key()), field.value());
    });
  }
  return stored.is_array() ? std::ranges::equal(now.as_array(), stored.get_array(), holds)
                           : now == stored;
}

}  // namespace

TEST_CASE("the headers compile as C11 and C++20, by GCC and Clang" *
          doctest::test_suite("uninstrumented")) {
  const words strictly{"-fsyntax-only",
                       "-Wall",
                       "-Wextra",
                       "-Wpedantic",
                       "-Werror",
                       "-I",
                       fs::path(SOURCE_DIR) / "sdk/include"};
  const std::string layout = SOURCE_DIR "/tests/sdk/abi/layout.c";
  const scratch_dir dir;
  const std::string wrapper = dir.write(
      "wrapper.cpp", "#include <gpubench/backend.hpp>\n#include <gpubench/workload.hpp>\n");
  for (const char* cpp : {"g++", CLANG}) {
    for (const words& command :
         {words{cpp, "-std=c11", "-xc", layout}, words{cpp, "-std=c++20", "-xc++", layout},
          words{cpp, "-std=c++20", "-Wno-missing-field-initializers", wrapper}}) {
      const finished compiled =
          run(words{command[0]} + strictly + words(command.begin() + 1, command.end()));
      CHECK_MESSAGE(compiled.exit_code == 0, command[0], ": ", compiled.err);
    }
  }
}

TEST_CASE("each plugin exports one symbol" * doctest::test_suite("uninstrumented")) {
  int plugins = 0;
  for (const char* folder : {BUILD_DIR "/lib/gpubench", BUILD_DIR "/examples"}) {
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      ++plugins;
      CHECK_MESSAGE(
          run({"nm", "-D", "--defined-only", "-j", file.path()}).out == "gpubench_plugin\n",
          file.path().string());
    }
  }
  CHECK(plugins >= 16);
}

TEST_CASE("structs of another version are read by their own size") {
  struct later_buffer {
    gb_buffer known;
    std::uint64_t added;
  };
  const std::array later{later_buffer{{.struct_size = sizeof(later_buffer), .count = 5}, 1},
                         later_buffer{{.struct_size = sizeof(later_buffer), .count = 6}, 1}};
  CHECK(adopt(&later[0].known, 2)[1].count == 6);

  const gb_buffer earlier{
      .struct_size = offsetof(gb_buffer, count), .element_bytes = 4, .count = 7};
  CHECK(adopt(&earlier).element_bytes == 4);
  CHECK(adopt(&earlier).count == 0);
}

TEST_CASE("a workload built from the 1.0 headers runs on every backend") {
  const sweep_outcome sweep =
      run_sweep(briefly + words{"--plugin-dir", fixture_dir("v1"), "--workload", "v1_workload"});
  check_all_ok(sweep);
  for (const std::string& backend : required_backends() + words{"v1_backend"}) {
    CHECK_MESSAGE(std::ranges::contains(sweep.results, backend, &results::case_result::backend),
                  backend);
  }
}

TEST_CASE("a backend built from the 1.0 headers runs workloads that never heard of it") {
  const sweep_outcome sweep =
      run_sweep(briefly + words{"--plugin-dir", fixture_dir("v1"), "--backend", "v1_backend",
                                "--workload", "vector_add,scale_bias", "--variant",
                                "baseline,tuned", "--size", "1,63,65537"});
  check_all_ok(sweep);
  CHECK(sweep.results.size() == 12);
  CHECK(sweep.only("vector_add/baseline/65537/").work->launches == 5);  // 64 KiB to a binding
}

TEST_CASE("C++ plugins built from the 1.0 headers run with each other and with today's") {
  const sweep_outcome sweep =
      run_sweep(briefly + words{"--plugin-dir", fixture_dir("v1_cpp"), "--backend",
                                "shuffled,cpu-scalar", "--workload", "v1_cpp_workload,vector_add",
                                "--variant", "baseline", "--size", "1001", "--param", "step=0.25"});
  check_all_ok(sweep);
  CHECK(sweep.results.size() == 4);
  CHECK(std::ranges::count(sweep.plugins, "1.0", &results::plugin_record::abi) == 2);
  const results::case_result& old = sweep.only("v1_cpp_workload/baseline/1001/shuffled");
  CHECK(old.metrics.at("step") == 0.25);
  CHECK(old.kernels.at(0).fast_math);  // such a backend cannot say that it ignored the request
}

TEST_CASE("the 1.0 headers are as they were released") {
  const finished sums = run({"sha256sum", "--check", "--quiet", "SHA256SUMS"}, {}, v1_dir);
  CHECK_MESSAGE(sums.exit_code == 0, sums.out);
}

TEST_CASE("results stored by 1.0 keep every value") {
  for (const char* name : {"results.json", "sweep.json"}) {
    CHECK_MESSAGE(holds(json::parse(results::to_text(results::load(v1_dir / name))),
                        json::parse(files::read_file(v1_dir / name))),
                  name);
  }
}

TEST_CASE("a partial file of 1.0 keeps every round") {
  const results::document cut = results::load(v1_dir / "sweep.partial.jsonl");
  const results::document whole = results::load(v1_dir / "sweep.json");
  CHECK(!cut.run.complete);
  CHECK(cut.plugins == whole.plugins);
  CHECK(std::ranges::equal(cut.results, whole.results, [](const auto& a, const auto& b) {
    return a.id == b.id && a.status == b.status && a.params == b.params;
  }));
  std::size_t timed_rounds = 0;
  for (const results::case_result& each : cut.results) {
    timed_rounds += each.time ? each.time->begin()->second.rounds_ns.size() : 0;
  }
  CHECK(timed_rounds == 6);  // a line for each, after the header and the unsupported case
}

TEST_CASE("files stored by 1.0 open in every report format") {
  for (const char* format : {"table", "markdown", "csv", "json", "html", "gbench"}) {
    for (const auto& [name, workloads] :
         {std::pair{"results.json", words{"vector_add"}},
          {"sweep.json", {"a_sin_b", "scale_bias", "vector_add"}},
          {"sweep.partial.jsonl", {"a_sin_b", "scale_bias", "vector_add"}}}) {
      const finished report = run_host({"report", v1_dir / name, "--format", format});
      CHECK_MESSAGE(report.exit_code == 0, report.err);
      for (const std::string& workload : workloads) {
        CHECK(contains(report.out, workload));
      }
    }
  }
}

TEST_CASE("a config of 1.0 gives the same cases") {
  const finished cases = run_host({"--config", v1_dir / "config.json", "--dry-run"});
  CHECK_MESSAGE(cases.exit_code == 0, cases.err);
  CHECK(contains(
      cases.out,
      "a_sin_b/tuned/4096/cpu-threaded:0/cache=cold,memory=host,range=100,threads=1,type=f64\n"));
}

}  // namespace gpubench::test
