// list, ab, validate and --tune.
#include <doctest/doctest.h>

#include "base/json/parse.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const words paced{"--backend", "cpu-scalar", "--workload", "paced"};

/// The one comparison that `ab` gives.
json::object compared(const words& arguments, int exit_code) {
  const finished ended = run_host(words{"ab", "--format", "json"} + arguments);
  REQUIRE_MESSAGE(ended.exit_code == exit_code, ended.out, ended.err);
  const json::array comparisons = json::parse(ended.out).at("comparisons").as_array();
  REQUIRE(comparisons.size() == 1);
  return comparisons[0].as_object();
}

finished validate(const std::string& variant) {
  return run_host({"validate", fixture_dir("faulty") + "/faulty.so", "--backend", "cpu-scalar",
                   "--variant", variant});
}

}  // namespace

TEST_CASE("list gives every required backend a device, and marks software") {
  const json::value listed = json::parse(run_host({"list", "--format", "json"}).out);
  for (const std::string& backend : required_backends()) {
    const auto is_its_cpu = [&](const json::value& device) {
      return device.at("backend").as_string() == backend && device.at("kind") == "cpu" &&
             device.at("software") == !backend.starts_with("cpu-");
    };
    CHECK_MESSAGE(std::ranges::any_of(listed.at("devices").as_array(), is_its_cpu), backend);
  }
  CHECK(listed.at("workloads").as_array().size() >= 14);
  CHECK(listed.at("rejected").as_array().empty());
}

TEST_CASE("with no config, the default sweep runs, and takes in the user's workloads") {
  const words on_one{"--backend", "cpu-scalar", "--dry-run"};
  const std::string shipped =
      run_host(on_one + words{"--config", SOURCE_DIR "/configs/sweep.json"}).out;
  CHECK(run_host(on_one).out == shipped);
  CHECK(run_host(on_one + words{"--plugin-dir", fixture_dir("paced")})
            .out.starts_with(shipped + "paced/fixed/16/"));
}

TEST_CASE("a device that matches nothing fails the sweep, which still runs") {
  const sweep_outcome sweep = run_sweep(
      briefly + paced + words{"--plugin-dir", fixture_dir("paced"), "--device", "cpu,abacus"});
  CHECK(sweep.exit_code == 1);
  CHECK(contains(sweep.err, "device 'abacus'"));
  CHECK(sweep.results.size() == 2);
}

TEST_CASE("ab tells two builds apart, in both directions") {
  const words cases = paced + words{"--variant", "fixed", "--threshold", "0.2", "--budget", "60"};
  const std::string quick = fixture_dir("paced");
  const std::string slow = fixture_dir("paced_slower");  // three times the work
  CHECK(compared(cases + words{"--a", quick, "--b", slow}, 3).at("verdict") == "slower");
  CHECK(compared(cases + words{"--a", slow, "--b", quick, "--phase", "total"}, 0).at("verdict") ==
        "faster");
}

TEST_CASE("ab exits 4 where it cannot rule a slowdown out") {
  // Thrice the time is no regression at this threshold, and is more than was to be ruled out.
  const words sides = paced + words{"--variant",   "fixed",
                                    "--a",         fixture_dir("paced"),
                                    "--b",         fixture_dir("paced_slower"),
                                    "--threshold", "9000%",
                                    "--rule-out",  "25%",
                                    "--budget",    "0.1"};
  CHECK(compared(sides, 4).at("doubt") == "inconclusive");
  CHECK(compared(sides + words{"--allow", "inconclusive"}, 0).at("doubt") == "inconclusive");
}

TEST_CASE("every round on every backend has a time of the reference kernel") {
  for (const std::string& backend : required_backends()) {
    const sweep_outcome sweep = run_sweep(
        {"--plugin-dir", fixture_dir("paced"), "--workload", "paced", "--variant", "fixed",
         "--backend", backend, "--device", "cpu", "--rounds", "2", "--max-time", "0.001"});
    const std::vector<double>& reference_ns = sweep.only().reference_ns.value();
    CHECK(reference_ns.size() == 2);
    CHECK(std::ranges::min(reference_ns) > 0);
  }
}

TEST_CASE("ab pairs what its selectors set") {
  const words cases{"ab", "--dry-run", "--workload", "vector_add", "--size", "9"};
  CHECK(run_host(cases + words{"--a", "backend=cpu-scalar,variant=baseline", "--b",
                               "backend=cpu-threaded,variant=tuned,threads=1"})
            .out ==
        "vector_add/baseline/9/cpu-scalar:0/cache=warm,memory=host "
        "vector_add/tuned/9/cpu-threaded:0/cache=warm,memory=host,threads=1\n");
  CHECK(
      !contains(run_host(cases + words{"--a", "threads=1", "--b", "threads=2"}).out, "cpu-scalar"));
  CHECK(run_host(cases + words{"--a", "variant=tuned"}).exit_code == 2);
  CHECK(run_host(cases + words{"--a", "variant=tuned", "--b", "varient=tuned"}).exit_code == 2);
}

TEST_CASE("ab calls a side that goes wrong broken, with no ratio") {
  const json::object found =
      compared({"--plugin-dir", fixture_dir("faulty"), "--workload", "faulty", "--backend",
                "cpu-scalar", "--a", "variant=good", "--b", "variant=wrong_later"},
               3);
  CHECK(found.at("verdict") == "broken");
  CHECK(found.at("ratio").is_null());
}

TEST_CASE("--tune keeps the quickest verified value, which a config takes back") {
  const words tunable = paced + words{"--plugin-dir", fixture_dir("paced"), "--variant",
                                      "tunable",      "--max-time",         "0.02"};
  CHECK(run_sweep(tunable).only().tuning.at("stride") == 64);

  const sweep_outcome tuned = run_sweep(tunable + words{"--tune"});
  check_all_ok(tuned);
  CHECK(tuned.only().tuning.at("stride") == 4);
  CHECK(tuned.only().kernel_time()->rounds_ns.size() >= 3);
  CHECK(contains(tuned.err, "passes over stride=1"));

  const sweep_outcome swept = run_sweep(tunable + words{"--param", "stride=2,4", "--tune"});
  CHECK(swept.exit_code == 0);
  CHECK(swept.only("stride=2").status == results::case_status::unsupported);
  CHECK(swept.only("stride=4").work->flops == tuned.only().work->flops);
  CHECK(swept.only("stride=4").tuning.empty());
}

TEST_CASE("validate passes a sound workload and explains each unsound one") {
  CHECK(validate("good").exit_code == 0);
  for (const auto& [variant, cause] :
       {std::pair{"lenient_check", "the check accepts corrupted output in target[0]"},
        {"unstable_inputs", "input source[0] changes under one seed"},
        {"unsplittable", "only when the dispatch is split"},
        {"crashes", "SIGABRT"}}) {
    const finished ended = validate(variant);
    CHECK(ended.exit_code == 1);
    CHECK_MESSAGE(contains(ended.out, cause), ended.out, ended.err);
  }
}

TEST_CASE("validate runs the conformance suite on a backend") {
  const finished sound = run_host({"validate", BUILD_DIR "/lib/gpubench/cpu-threaded.so"});
  CHECK_MESSAGE(sound.exit_code == 0, sound.out, sound.err);
  CHECK(run_host({"validate", fixture_dir("doomed") + "/doomed.so"}).exit_code == 1);
  CHECK(run_host({"validate", fixture_dir("unusable") + "/no_symbol.so"}).exit_code == 1);
  CHECK(run_host({"validate", "absent.so"}).exit_code == 2);
}

}  // namespace gpubench::test
