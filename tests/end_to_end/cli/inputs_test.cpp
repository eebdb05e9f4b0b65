// Lists, pipes and encodings as people use them.
#include <doctest/doctest.h>

#include <algorithm>

#include "support/generated.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const words a_sin_b{"--workload", "a_sin_b",    "--variant", "baseline",
                    "--backend",  "cpu-scalar", "--dry-run"};

/// Runs gpubench-host at the end of a pipe.
finished piped(const std::string& source, const words& arguments, const scratch_dir& dir) {
  return run(words{"bash", "-c", source + R"( | "$@")", "bash"} + host_command(arguments), {},
             dir.path());
}

TEST_CASE("a number with thousands separators is refused, or is said to be a list") {
  for (const char* typed : {"range=1,000", "range=1,050.5", "range=2,000,000"}) {
    const finished ended = run_host(a_sin_b + words{"--param", typed});
    CHECK(ended.exit_code == 2);
    CHECK_MESSAGE(contains(ended.err, "starts with a zero"), ended.err);
  }
  const finished sizes = run_host(a_sin_b + words{"--size", "65,536"});
  CHECK(std::ranges::count(sizes.out, '\n') == 2);
  CHECK(contains(sizes.err,
                 "--size: 65,536 is taken as a list of 2 values; for one number, write 65536"));
  CHECK(
      contains(run_host(a_sin_b + words{"--param", "type=f32,range=1,500.5"}).err, "write 1500.5"));

  for (const words& plain : {words{"--size", "64,128,1024"},
                             {"--size", "65", "--size", "536"},
                             {"--size", "1k,100"},
                             {"--param", "range=0.5,100"}}) {
    const finished ended = run_host(a_sin_b + plain);
    CHECK(ended.exit_code == 0);
    CHECK_MESSAGE(ended.err.empty(), ended.err);
  }
}

TEST_CASE("text and a file's name can hold a comma") {
  const scratch_dir dir;
  dir.write("a,b.bin", "1");
  const sweep_outcome sweep =
      run_sweep(briefly + words{"--plugin-dir", fixture_dir("faulty"), "--backend", "cpu-scalar",
                                "--workload", "unchecked", "--param",
                                R"(note=x=1\, y=2,c:\d,data=)" + dir / R"(a\,b.bin)"});
  REQUIRE(sweep.results.size() == 2);
  CHECK(json::to_text(sweep.results[0].params.at("note")) == "x=1, y=2");
  CHECK(json::to_text(sweep.results[1].params.at("note")) == R"(c:\d)");
  CHECK(json::to_text(sweep.results[0].params.at("data")).ends_with("/a,b.bin"));
}

TEST_CASE("configs and results are read from standard input, in UTF-8 and in UTF-16") {
  const scratch_dir dir;
  dir.write("入力😀", "1");
  dir.write("config", R"({"workloads": {"name": "unchecked", "params": {"data": "入力😀"}}})");
  const words dry_run{"--plugin-dir", fixture_dir("faulty"), "--backend", "cpu-scalar",
                      "--dry-run"};
  const std::string results = save(dir, "results", empty_run("nœud😀"));
  const std::string cases = run_host(dry_run + words{"--config", dir / "config"}).out;
  const std::string merged = run_host({"merge", results}).out;
  REQUIRE(contains(cases, "unchecked/"));
  REQUIRE(contains(merged, "nœud😀"));
  for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
    const std::string saved =
        "| sed '1s/^/\xef\xbb\xbf/; s/$/\\r/' | iconv -f UTF-8 -t " + encoding;
    CHECK(piped("cat config" + saved, dry_run + words{"--config", "-"}, dir).out == cases);
    CHECK(piped("cat results" + saved, {"merge", "-"}, dir).out == merged);
  }
  CHECK(contains(piped("true", {"report", "-"}, dir).err, "standard input: the file is empty"));
  CHECK(contains(piped("cat results", {"compare", "-", "-"}, dir).err, "only once"));
}

}  // namespace
}  // namespace gpubench::test
