// The shipped sbatch scripts, on a real slurmctld and slurmd.
#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/files/input.hpp"
#include "base/json/parse.hpp"
#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const words sweep =
    briefly + words{"--workload", "vector_add", "--variant", "baseline", "--size", "1,10,100"};

/// Submits a script and waits for its job, which writes under `folder`/results.
void submit(const scratch_dir& folder, const words& sbatch_options, const std::string& script) {
  const words as_root = geteuid() == 0 ? words{} : words{"sudo", "--non-interactive"};
  const std::string cluster = SOURCE_DIR "/tests/end_to_end/slurm/cluster.sh";
  const finished ended =
      run(as_root +
          words{"env", "GPUBENCH_HOST=" + host_command({})[0], "bash", cluster, folder.path(),
                "sbatch", "--wait"} +
          sbatch_options + words{SOURCE_DIR "/configs/" + script, "results"} + sweep);
  run(as_root + words{"chown", "--recursive", std::to_string(geteuid()), folder.path()});
  REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
}

TEST_CASE("a job array measures each case once, on the cores that it was granted" *
          doctest::test_suite("slow")) {
  const scratch_dir folder;
  submit(folder, {"--array=0-2", "--cpus-per-task=1"}, "shards.sbatch");
  const sweep_outcome merged =
      run_sweep({"merge", folder / "results/shard-0.json", folder / "results/shard-1.json",
                 folder / "results/shard-2.json"});
  check_all_ok(merged);
  CHECK(merged.machines.at(0).cores == 1);

  std::multiset<std::string> measured;
  for (const results::case_result& each : merged.results) {
    // This cluster does not fence devices, and these two APIs would see other jobs' GPUs.
    CHECK((each.backend != "gl" && each.backend != "vulkan"));
    if (each.backend.starts_with("cpu-")) {
      measured.insert(each.backend + std::to_string(each.size));
    }
  }
  CHECK(measured == std::multiset<std::string>{"cpu-scalar1", "cpu-scalar10", "cpu-scalar100",
                                               "cpu-threaded1", "cpu-threaded10",
                                               "cpu-threaded100"});
}

TEST_CASE("a job over whole nodes leaves each node's file and the findings" *
          doctest::test_suite("slow")) {
  const scratch_dir folder;
  submit(folder, {"--nodes=1"}, "nodes.sbatch");
  const results::document node = results::load(folder / "results/1/node-localhost.json");
  CHECK(node.run.complete);
  for (const std::string& backend : required_backends()) {
    CHECK(std::ranges::count(node.results, backend, &results::case_result::backend) >= 3);
  }
  const json::value findings = json::parse(files::read_file(folder / "results/1/findings.json"));
  CHECK(findings.at("nodes").as_int64() == 1);
  CHECK(contains(files::read_file(folder / "slurm-1.out"), "vector_add"));
}

}  // namespace
}  // namespace gpubench::test
