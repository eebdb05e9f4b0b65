// The shipped sbatch scripts, on a real slurmctld and slurmd.
#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/files/input.hpp"
#include "base/json/parse.hpp"
#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const std::string here = SOURCE_DIR "/tests/end_to_end/slurm/";
const std::string nodes_script = SOURCE_DIR "/configs/nodes.sbatch";
const std::string shards_script = SOURCE_DIR "/configs/shards.sbatch";

const words sweep =
    briefly + words{"--workload", "vector_add", "--variant", "baseline", "--size", "1,10,100"};
const words scalar_sweep = sweep + words{"--backend", "cpu-scalar"};

struct cluster {
  scratch_dir folder;
  int nodes = 1;
  words variables{"GPUBENCH_HOST=" + host_command({})[0]};

  void doom(const std::string& node) {
    variables = {"GPUBENCH_HOST=" + here + "dying_host.sh", "REAL_HOST=" + host_command({})[0],
                 "DOOMED_NODE=" + node};
  }

  /// Starts the cluster, and waits for a job that runs in its folder and must end in `state`.
  void submit(const words& arguments, const std::string& state = "COMPLETED") const {
    const words as_root = geteuid() == 0 ? words{} : words{"sudo", "--non-interactive"};
    const finished ended =
        run(as_root + words{"env"} + variables +
            words{"bash", here + "cluster.sh", folder.path(), std::to_string(nodes)} + arguments);
    run(as_root + words{"chown", "--recursive", std::to_string(geteuid()), folder.path()});
    REQUIRE_MESSAGE(ended.out == state + '\n', ended.err);
  }

  [[nodiscard]] std::string text_of(const std::string& name) const {
    return files::read_file(folder / name);
  }
};

TEST_SUITE_BEGIN("slow");

TEST_CASE_FIXTURE(cluster,
                  "a job array measures each case once, on the cores that it was granted") {
  submit(words{"--array=0-2", "--cpus-per-task=1", shards_script, "results"} + sweep);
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

TEST_CASE_FIXTURE(cluster, "a shard sees the GPUs that it was granted, and no others") {
  std::string gres = "gpu:2";
  std::string expected;
  SUBCASE("Slurm sets every vendor's variable") { expected = "0,1|0,1|0,1||/dev/null"; }
  SUBCASE("Slurm sets none") {
    variables.emplace_back("GRES_FLAGS=no_gpu_env");
    expected = "0,1|0,1|0,1||/dev/null";
  }
  SUBCASE("Slurm sets one vendor's") {
    variables.emplace_back("GRES_FLAGS=amd_gpu_env");
    expected = "|0,1|9999||/dev/null";
  }
  SUBCASE("no GPU was granted") {
    gres = "none";
    expected = "||9999||/dev/null";
  }
  SUBCASE("the kernel hides the others") {
    // A container cannot run task/cgroup, so the cluster only claims to. Slurm shows cgroup.conf
    // only where such a plugin runs.
    fs::permissions(folder.write("bin/scontrol", R"(#!/bin/sh
PATH=${PATH#*:} scontrol "$@" | sed s,task/affinity,task/cgroup,
echo 'ConstrainDevices        = yes')"),
                    fs::perms::owner_all);
    variables = {"GRES_FLAGS=no_gpu_env", "PATH=" + folder / "bin" + ':' + std::getenv("PATH")};
    expected = "all|all|all|all|all";
  }
  const std::string witness = folder.write(
      "witness",
      "#!/bin/sh\nprintf %s \"${CUDA_VISIBLE_DEVICES-all}|${ROCR_VISIBLE_DEVICES-all}|"
      "${ZE_AFFINITY_MASK-all}|${GPU_DEVICE_ORDINAL-all}|${VK_DRIVER_FILES-all}\" >seen\n");
  fs::permissions(witness, fs::perms::owner_all);
  variables.push_back("GPUBENCH_HOST=" + witness);
  submit({"--array=0", "--cpus-per-task=1", "--gres=" + gres, shards_script, "results"});
  CHECK(text_of("seen") == expected);
}

TEST_CASE_FIXTURE(cluster, "the shard of a node that dies runs again on another") {
  nodes = 2;
  doom("n2");
  submit(words{"--array=0-1", "--cpus-per-task=1", "--gres=gpu:2", shards_script, "results"} +
         scalar_sweep);
  CHECK(fs::exists(folder / "n2.down"));
  const sweep_outcome merged =
      run_sweep({"merge", folder / "results/shard-0.json", folder / "results/shard-1.json"});
  check_all_ok(merged);
  CHECK(merged.results.size() == 3);
}

TEST_CASE_FIXTURE(cluster, "a job over whole nodes leaves each node's file and the findings") {
  nodes = 2;
  submit(words{"--nodes=2", nodes_script, "results"} + sweep);
  for (const std::string name : {"n1", "n2"}) {
    const results::document node = results::load(folder / ("results/1/node-" + name + ".json"));
    CHECK(node.run.complete);
    for (const std::string& backend : required_backends()) {
      CHECK(std::ranges::count(node.results, backend, &results::case_result::backend) >= 3);
    }
  }
  CHECK(json::parse(text_of("results/1/findings.json")).at("nodes").as_int64() == 2);
  CHECK(contains(text_of("slurm-1.out"), "vector_add"));
  CHECK(!contains(text_of("slurm-1.out"), "error"));
}

TEST_CASE_FIXTURE(cluster, "a node that dies costs only its own results") {
  nodes = 3;
  const words job = words{"--nodes=3", nodes_script, "results"} + scalar_sweep;
  std::string dead;
  SUBCASE("one that only measures") {
    doom(dead = "n3");
    submit(job, "FAILED");
    CHECK(contains(text_of("slurm-1.out"), "node n3 wrote no results"));
  }
  SUBCASE("the one that runs the script") {
    doom(dead = "n1");
    variables.emplace_back("DIES_AFTER=results/1/stand-by.log");
    submit(job, "CANCELLED");
  }
  for (const std::string node : {"n1", "n2", "n3"}) {
    const std::string file = folder / ("results/1/node-" + node + ".json");
    REQUIRE(fs::exists(file) == (node != dead));
    CHECK((node == dead || results::load(file).run.complete));
    CHECK(contains(text_of("results/1/report.txt"), "node " + node + " wrote no results") ==
          (node == dead));
  }
  CHECK(contains(text_of("results/1/report.txt"), "vector_add"));
  CHECK(json::parse(text_of("results/1/findings.json")).at("nodes").as_int64() == 2);
}

TEST_SUITE_END();

}  // namespace
}  // namespace gpubench::test
