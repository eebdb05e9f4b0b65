// run.label and run.commit.
#include <doctest/doctest.h>

#include <csignal>

#include "base/files/input.hpp"
#include "results/file.hpp"
#include "support/generated.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

struct repository {
  scratch_dir dir;
  std::string config = dir.write("sub/c.json", "{}");

  repository() { git({"init", "-q"}); }

  std::string git(const words& arguments) const {
    const finished ended =
        run(words{"git", "-c", "user.name=t", "-c", "user.email=t@example.org"} + arguments, {},
            dir.path());
    REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
    return ended.out.substr(0, ended.out.find('\n'));
  }
  [[nodiscard]] std::string commit() const {
    git({"commit", "-q", "--allow-empty", "-m", dir.path()});
    return git({"rev-parse", "HEAD"});
  }
};

const words one_case{"--backend", "cpu-scalar", "--workload", "vector_add", "--variant",
                     "baseline",  "--size",     "100",        "-q"};

TEST_CASE_FIXTURE(repository, "a run records its label, and its config's or plugin's commit") {
  const words with_config = briefly + one_case + words{"--config", config};
  const sweep_outcome unborn = run_sweep(with_config);
  CHECK_FALSE((unborn.run.commit || unborn.run.label));
  CHECK(unborn.err.empty());

  const std::string head = commit();
  git({"config", "core.fsmonitor", "touch " + dir / "ran"});
  const repository other;
  CHECK(other.commit() != head);
  const sweep_outcome labelled =
      run_sweep(with_config + words{"--label", "v2, \"fast\""}, {{"GIT_DIR", other.dir / ".git"}});
  CHECK(labelled.run.label == "v2, \"fast\"");
  CHECK(labelled.run.commit == head);
  CHECK_FALSE(fs::exists(dir / "ran"));

  const sweep_outcome without_git = run_sweep(with_config, {{"PATH", dir / "sub"}});
  check_all_ok(without_git);
  CHECK_FALSE(without_git.run.commit);
  CHECK_FALSE(run_sweep(briefly + one_case).run.commit);

  fs::copy(BUILD_DIR "/lib/gpubench/vector_add.so", dir / "sub");
  CHECK(run_sweep(briefly + one_case + words{"--plugin-dir", dir / "sub"}).run.commit == head);
}

TEST_CASE_FIXTURE(repository, "a new commit does not stop --resume, which keeps the label") {
  const std::string head = commit();
  const words sweep = one_case + words{"--config",   config, "--rounds", "20",
                                       "--max-time", "0.01", "-o",       dir / "out"};
  process first(host_command(sweep + words{"--label", "night"}));
  REQUIRE(eventually([&] {
    return fs::exists(dir / "out.partial") && contains(files::read_file(dir / "out.partial"), "\n");
  }));
  kill(first.id(), SIGKILL);
  first.wait();
  CHECK(commit() != head);
  REQUIRE(run_host(sweep + words{"--resume"}).exit_code == 0);
  const results::run_record resumed = results::load(dir / "out").run;
  CHECK(resumed.commit == head);
  CHECK(resumed.label == "night");
}

TEST_CASE("merge keeps a label or a commit that its files agree on") {
  const scratch_dir dir;
  results::document a = empty_run("a");
  results::document b = empty_run("b");
  b.run.label = "night";
  a.run.commit = "aa";
  b.run.commit = "bb";
  const sweep_outcome merged = run_sweep({"merge", save(dir, "a", a), save(dir, "b", b)});
  CHECK(merged.exit_code == 0);
  CHECK(merged.run.label == "night");
  CHECK_FALSE(merged.run.commit);
  CHECK(contains(merged.err, "differ in their commit (aa, bb)"));
}

}  // namespace
}  // namespace gpubench::test
