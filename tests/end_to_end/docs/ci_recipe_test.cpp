// The manual's CI recipe, run from the manual's own text.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>

#include "markdown.hpp"

namespace gpubench::test {
namespace {

TEST_CASE("the CI recipe passes an unchanged workload, and stops a broken one" *
          doctest::test_suite("slow")) {
  const std::vector<code_block> blocks = read_page(SOURCE_DIR "/docs/compare.md").blocks;
  const auto recipe = std::ranges::find_if(
      blocks, [](const code_block& each) { return contains(each.text, "git archive"); });
  REQUIRE(recipe != blocks.end());

  const scratch_dir dir;
  const fs::path project = dir / "blur";
  const std::string script = dir.write("gate.sh", recipe->text);
  const environment variables{{"PATH", std::string(BUILD_DIR "/bin:") + std::getenv("PATH")}};
  const auto must_run = [&](const words& command, const fs::path& folder) {
    const finished ended = run(command, {}, folder);
    REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
  };
  const auto commit = [&] {
    must_run({"git", "add", "."}, project);
    must_run(
        {"git", "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-qm", "change"},
        project);
  };
  const auto gate = [&] {
    return run({"bash", script, "HEAD~", "HEAD", "--backend", "cpu-scalar", "--size", "1000",
                "--budget", "1"},
               variables, project);
  };
  must_run(host_command({"new", "blur", "--lang", "c"}), dir.path());
  must_run({"git", "init", "-q"}, project);
  commit();

  dir.write("blur/README.md", "Only words changed.");
  commit();
  const finished unchanged = gate();
  CHECK_MESSAGE((unchanged.exit_code != 1 && unchanged.exit_code != 2), unchanged.err);
  CHECK_MESSAGE(contains(unchanged.out, "| blur/"), unchanged.out);
  CHECK_FALSE(contains(unchanged.out, "| broken |"));

  std::string kernel = text_of(project / "blur.gbk");
  dir.write("blur/blur.gbk", kernel.replace(kernel.find("+ y["), 1, "-"));
  commit();
  const finished broken = gate();
  CHECK_MESSAGE(broken.exit_code == 3, broken.err);
  CHECK(contains(broken.out, "| broken | blur/"));
}

}  // namespace
}  // namespace gpubench::test
