// What --output may replace, in every command.
#include <doctest/doctest.h>

#include <csignal>

#include "base/files/input.hpp"
#include "results/file.hpp"
#include "support/generated.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const words one_case{"--workload", "vector_add", "--backend", "cpu-scalar", "--size", "100", "-q"};
const words sweep = one_case + briefly + words{"--variant", "baseline"};
const words live_ab =
    words{"ab", "--a", "variant=baseline", "--b", "variant=tuned", "--budget", "0.01"} + one_case;

struct workspace {
  scratch_dir dir;
  std::string input = save(dir, "input.json", large_run(6));

  [[nodiscard]] finished host(const words& arguments) const {
    return run(host_command(arguments), {}, dir.path());
  }
  /// "$@" in the script is the command.
  [[nodiscard]] finished in_shell(const std::string& script, const words& arguments) const {
    return run(words{"bash", "-c", script, "bash"} + host_command(arguments), {}, dir.path());
  }
  [[nodiscard]] std::string content(const std::string& name) const {
    return files::read_file(dir / name);
  }
  [[nodiscard]] std::vector<words> commands() const {
    return {sweep, live_ab, {"report", input}, {"compare", input, input}, {"merge", input}};
  }

  void check_kept(const words& command, const std::string& name, std::string_view cause) const {
    const std::string before = content(name);
    const finished ended = host(command + words{"--output", name});
    CHECK_MESSAGE(ended.exit_code == 2, command[0], " onto ", name);
    CHECK_MESSAGE(contains(ended.err, cause), ended.err);
    CHECK(content(name) == before);
    CHECK_FALSE(fs::exists(dir / (name + ".partial")));
  }
};

TEST_CASE_FIXTURE(workspace, "a file of another kind is replaced only by --force") {
  for (const words& command : commands()) {
    for (const char* theirs : {R"({"workloads": ["vector_add"]})", "# My notes\n"}) {
      dir.write("theirs", theirs);
      check_kept(command, "theirs", "a file of another kind");
    }
    CHECK(host(command + words{"--output", "theirs", "--force"}).exit_code != 2);
    CHECK(content("theirs") != "# My notes\n");
    dir.write("empty", "");
    CHECK(host(command + words{"--output", "empty"}).exit_code != 2);
    CHECK_FALSE(content("empty").empty());
  }
}

TEST_CASE_FIXTURE(workspace, "each format replaces its own earlier output, and no other's") {
  std::vector<words> writers{sweep};
  for (const char* format : {"table", "markdown", "csv", "html", "gbench", "json"}) {
    writers.push_back({"report", input, "--format", format});
  }
  for (const char* format : {"table", "markdown", "json"}) {
    writers.push_back({"compare", input, input, "--format", format});
  }
  for (const words& first : writers) {
    fs::remove(dir / "out");
    for (int time = 0; time < 2; ++time) {
      const finished ended = host(first + words{"--output", "out"});
      CHECK_MESSAGE(ended.exit_code != 2, ended.err);
    }
    for (const words& second : writers) {
      if (second != first) {
        check_kept(second, "out", "--force");
      }
    }
  }
  fs::copy(SOURCE_DIR "/tests/sdk/abi/v1/sweep.json", dir / "of-1.0.json");
  CHECK(host(sweep + words{"--output", "of-1.0.json"}).exit_code == 0);
}

TEST_CASE_FIXTURE(workspace, "an input is not replaced, by any of its names") {
  fs::create_symlink("input.json", dir / "soft");
  fs::create_hard_link(input, dir / "hard");
  const words reads_it =
      briefly + words{"--plugin-dir", fixture_dir("faulty"), "--backend", "cpu-scalar",
                      "--workload",   "unchecked",           "--param",   "data=input.json"};
  for (const char* name : {"input.json", "soft", "hard"}) {
    for (const words& command :
         {words{"report", input}, {"compare", input, input}, {"merge", input}, reads_it}) {
      check_kept(command, name, "an input");
    }
  }
  CHECK(contains(in_shell(R"("$@" <input.json)", {"merge", "-", "-o", "hard"}).err, "an input"));
  CHECK(in_shell(R"("$@" >>input.json)", {"report", input, "-o", "/dev/stdout"}).exit_code == 2);

  dir.write("plugins/empty.so", "");
  check_kept(sweep + words{"--plugin-dir", "plugins"}, "plugins/empty.so", "an input");
  check_kept(live_ab + words{"--plugin-dir", "plugins"}, "plugins/empty.so", "an input");
}

TEST_CASE_FIXTURE(workspace, "merge replaces an earlier merge, but no shard and no run") {
  for (const std::uint64_t index : {0, 1}) {
    results::document shard = empty_run();
    shard.run.shard = results::shard_part{index, 2};
    add_result(shard, "add", index + 1, "api:0", {1});
    save(dir, std::to_string(index), shard);
  }
  check_kept({"merge", "1"}, "0", "a shard");
  check_kept({"merge", "0", "1"}, "input.json", "a run's own");
  fs::copy(input, dir / "copy");
  check_kept({"merge", input}, "copy", "a run's own");

  REQUIRE(host({"merge", "0", "1", "-o", "all"}).exit_code == 0);
  results::document unmarked = results::load(dir / "all");
  CHECK(unmarked.run.merged_files == 2);
  CHECK(host({"merge", input, "-o", "all"}).exit_code == 0);

  unmarked.run.merged_files.reset();  // as 1.0 wrote it
  CHECK(host({"merge", "0", "1", "-o", save(dir, "all", unmarked)}).exit_code == 0);
  unmarked.machines.push_back({.name = "another"});
  CHECK(host({"merge", input, "-o", save(dir, "all", unmarked)}).exit_code == 0);
}

TEST_CASE_FIXTURE(workspace, "standard output, by any name, is appended to") {
  fs::create_symlink("/dev/stdout", dir / "link");
  for (const words& command : commands()) {
    for (const char* name : {"-", "/dev/stdout", "/dev/fd/7", "/proc/self/fd/1", "link"}) {
      dir.write("log", "earlier\n");
      const finished ended =
          in_shell(R"({ "$@" 7>&1; echo later; } >>log)", command + words{"--output", name});
      const std::string log = content("log");
      CHECK_MESSAGE((log.starts_with("earlier\n") && log.ends_with("\nlater\n")), name);
      CHECK_MESSAGE(
          contains(log, "/baseline/") + contains(log, "Devices") + contains(log, "Outcome") > 0,
          ended.err);
    }
    CHECK_FALSE(fs::exists(dir / "-"));
    CHECK(host(command + words{"--output", "/dev/fd/77"}).exit_code == 2);
  }
}

TEST_CASE_FIXTURE(workspace, "a live run's file is refused to every command, through links too") {
  fs::create_symlink("results.json", dir / "latest.json");
  fs::create_symlink("latest.json", dir / "newest.json");
  const process live(host_command(one_case + words{"--rounds", "1000", "-o", dir / "latest.json"}));
  REQUIRE(eventually([&] {
    return fs::exists(dir / "results.json.partial") && !content("results.json.partial").empty();
  }));
  kill(live.id(), SIGSTOP);
  for (const words& command : commands()) {
    for (const char* name : {"results.json", "newest.json"}) {
      const finished ended = host(command + words{"--output", name});
      CHECK(ended.exit_code == 2);
      CHECK_MESSAGE(contains(ended.err, "still going"), ended.err);
    }
  }
}

TEST_CASE_FIXTURE(workspace, "a chain of links is written through, and stays") {
  fs::create_symlink("real.csv", dir / "second");
  fs::create_symlink("second", dir / "first.csv");
  CHECK(host({"report", input, "-o", "first.csv"}).exit_code == 0);
  CHECK(content("real.csv").starts_with("id,"));
  CHECK(fs::is_symlink(dir / "second"));
  fs::create_symlink("loop", dir / "loop");
  CHECK(host({"report", input, "-o", "loop"}).exit_code == 2);
}

TEST_CASE_FIXTURE(workspace, "the reasons of a failed sweep replace no file of another kind") {
  dir.write("input.json.failed", "notes");
  CHECK(host({"--plugin-dir", fixture_dir("faulty"), "--workload", "faulty", "--variant", "throws",
              "--backend", "cpu-scalar", "--output", input})
            .exit_code == 1);
  CHECK(content("input.json.failed") == "notes");
  CHECK(results::load(input + ".failed.1").results.size() == 1);
}

}  // namespace
}  // namespace gpubench::test
