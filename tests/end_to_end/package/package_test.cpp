// The product as a stranger gets it: installed, moved, and away from the checkout.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/files/input.hpp"
#include "must_run.hpp"
#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

void build(const fs::path& project, const words& options = {}) {
  must_run(words{"cmake", "-S", ".", "-B", "build"} + options, project);
  must_run({"cmake", "--build", "build", "-j2"}, project);
}

struct moved_tree {
  scratch_dir dir;
  fs::path prefix = dir / "moved here";
  std::string host = prefix / "bin/gpubench-host";

  moved_tree() {
    must_run({"cmake", "--install", BUILD_DIR, "--prefix", dir / "installed"}, dir.path());
    fs::rename(dir / "installed", prefix);
  }

  /// Runs the sweep, and checks that it is ok on every backend.
  void check_sweep(const words& arguments, const fs::path& working_dir) const {
    const finished ended = run(words{host} + arguments, {}, working_dir);
    REQUIRE_MESSAGE(!ended.out.empty(), ended.err);
    const sweep_outcome sweep{ended, results::from_text(ended.out)};
    check_all_ok(sweep);
    for (const std::string& backend : required_backends()) {
      CHECK_MESSAGE(std::ranges::contains(sweep.results, backend, &results::case_result::backend),
                    backend);
    }
  }
};

/// By the compiler's own lists of what it read: a system header would be found without being asked
/// for, and so would one in the checkout that a path still led to.
void check_headers_used(const fs::path& build_dir) {
  int lists = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(build_dir)) {
    if (file.extension() == ".d") {
      ++lists;
      const std::string headers = (std::ostringstream() << std::ifstream(file).rdbuf()).str();
      const char* const source_tree = SOURCE_DIR "/";
      for (const char* foreign : {source_tree, "/boost/", "/fmt/", "/hwloc", "/CL/"}) {
        CHECK_MESSAGE(!contains(headers, foreign), file.string(), " lists ", foreign);
      }
    }
  }
  CHECK(lists > 0);
}

/// The row of the manual's table that names the workloads which need Highway.
std::string needs_highway() {
  std::ifstream manual(SOURCE_DIR "/docs/workloads.md");
  std::string line;
  while (std::getline(manual, line) && !contains(line, "libhwy-dev")) {
  }
  return line;
}

}  // namespace

TEST_SUITE_BEGIN("uninstrumented");

TEST_CASE_FIXTURE(moved_tree, "the main job runs from a moved tree") {
  check_sweep(briefly + words{"--config", prefix / "share/gpubench/configs/sweep.json"},
              dir.path());
  CHECK(!contains(must_run({host, "list", "--format", "json"}, dir.path()), BUILD_DIR));
}

TEST_CASE_FIXTURE(moved_tree, "a new project builds, validates and is ok on every backend") {
  for (const auto& [name, language] : {std::pair{"my-blur", "c++"}, {"saxpy_2", "c"}}) {
    must_run({host, "new", name, "--lang", language}, dir.path());
    build(dir / name);
    check_sweep(briefly + words{"--plugin-dir", "build", "--workload", name}, dir / name);
    must_run({host, "validate", std::string("build/") + name + ".so"}, dir / name);
    CHECK(run({host, "new", name}, {}, dir.path()).exit_code == 2);
  }
  CHECK(run({host, "new", "../up"}, {}, dir.path()).exit_code == 2);
}

TEST_CASE_FIXTURE(moved_tree, "pkg-config finds the headers") {
  const std::string include =
      must_run({"pkg-config", "--variable=includedir", "gpubench"}, dir.path(),
               {{"PKG_CONFIG_PATH", prefix / "share/pkgconfig"}});
  CHECK(contains(include, "here/share/pkgconfig/../../include"));
  CHECK(fs::exists(prefix / "include/gpubench/plugin.h"));
}

TEST_CASE_FIXTURE(moved_tree, "bash completes commands, options and names") {
  const auto completed = [&](const words& typed) {
    const char* script =
        R"(source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _gpubench_host; echo "${COMPREPLY[*]}")";
    return must_run(words{"bash", "-c", script, "bash",
                          prefix / "share/bash-completion/completions/gpubench-host", host} +
                        typed,
                    dir.path());
  };
  CHECK(completed({"com"}) == "compare\n");
  CHECK(completed({"compare", "--thr"}) == "--threshold\n");
  CHECK(completed({"--con"}) == "--config\n");
  CHECK(completed({"--workload", "sgemm,vec"}) == "sgemm,vector_add\n");
}

TEST_CASE("FetchContent gives the SDK alone") {
  const scratch_dir dir;
  must_run({"git", "init", "-q", "origin"}, dir.path());
  fs::copy(SOURCE_DIR "/sdk", dir / "origin/sdk", fs::copy_options::recursive);
  fs::copy(SOURCE_DIR "/CMakeLists.txt", dir / "origin");
  must_run({"git", "add", "."}, dir / "origin");
  must_run({"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm",
            "SDK"},
           dir / "origin");
  must_run({"git", "tag", "v1"}, dir / "origin");
  dir.write("user/CMakeLists.txt", R"(cmake_minimum_required(VERSION 4.4)
project(user LANGUAGES C CXX)
include(FetchContent)
FetchContent_Declare(gpubench GIT_REPOSITORY "file://${CMAKE_SOURCE_DIR}/../origin" GIT_TAG v1)
FetchContent_MakeAvailable(gpubench)
add_subdirectory("${gpubench_SOURCE_DIR}/sdk/examples/saxpy_c" plugin)
)");
  build(dir / "user");
  CHECK(!contains(files::read_file(dir / "user/build/CMakeCache.txt"), "Boost"));
  check_all_ok(run_sweep(briefly + words{"--plugin-dir", dir / "user/build/plugin", "--workload",
                                         "saxpy_c", "--backend", "cpu-scalar"}));
}

TEST_SUITE_END();

TEST_CASE_FIXTURE(moved_tree,
                  "every shipped workload, copied out, builds against the SDK and is ok" *
                      doctest::test_suite("long")) {
  for (const fs::path& folder : fs::directory_iterator(SOURCE_DIR "/plugins/workloads")) {
    const std::string name = folder.filename();
    INFO(name);
    must_run({"cp", "-r", prefix / "share/gpubench/plugins/workloads" / name, name}, dir.path());
    REQUIRE(fs::remove(prefix / "lib/gpubench" / (name + ".so")));  // only the copy can answer
    build(dir / name, {"-G", "Unix Makefiles", "-DCMAKE_PREFIX_PATH=" + prefix.string(),
                       "-DCMAKE_MODULE_LINKER_FLAGS=-Wl,--no-undefined"});
    check_headers_used(dir / (name + "/build"));
    const std::string cache = must_run({"cmake", "-N", "-LA", "build"}, dir / name);
    CHECK(contains(cache, "hwy") == contains(needs_highway(), '`' + name + '`'));
    check_sweep(briefly + words{"--plugin-dir", "build", "--workload", name, "--size", "67"},
                dir / name);
  }
}

}  // namespace gpubench::test
