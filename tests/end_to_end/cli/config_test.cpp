// Configs and options as people really write them.
#include <doctest/doctest.h>

#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

const std::string two_cases =
    "vector_add/baseline/1000/cpu-scalar:0/cache=warm,memory=host\n"
    "vector_add/baseline/4096/cpu-scalar:0/cache=warm,memory=host\n";

finished dry_run(const std::string& config, const words& more = {}) {
  const scratch_dir dir;
  return run_host(words{"--config", dir.write("my.json", config), "--dry-run"} + more);
}

void check_refused(const finished& ended, std::string_view message) {
  CHECK_MESSAGE(ended.exit_code == 2, message);
  CHECK(ended.out.empty());
  CHECK_MESSAGE(contains(ended.err, message), message, " in ", ended.err);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

}  // namespace

TEST_CASE("every spelling of one config gives the same cases") {
  for (
      const std::string config :
      {R"({"backends": ["cpu-scalar"], "workloads": [{"name": "vector_add", "variants": ["baseline"], "sizes": [1000, 4096]}]})",
       "\xef\xbb\xbf{\r\n\"$schema\": \"x\", \"backends\": \"cpu-scalar\", \"sizes\": [1e3, "
       "\"4ki\"],\r\n"
       "\"workloads\": {\"name\": \"vector_add\", \"variants\": \"baseline\"}}\r\n",
       "// a note\n{\"Backends\": [{\"NAME\": \"CPU_Scalar\"},], /* why */ \"sizes\": [\"1K\", "
       "4096.0, \"4096\",],\n"
       "\"workloads\": {\"name\": \"Vector-Add\", \"variants\": \"BASELINE\"},} // no line end",
       R"({"backends": "cpu-scalar", "measure": {"max-time": 1}, "workloads": {"name": "vector_add", "variants": "baseline",
               "sizes": ["0.001M", {"from": "4 Ki", "to": "5k", "factor": 1.5}]}})"}) {
    const finished ended = dry_run(config);
    CHECK_MESSAGE(ended.out == two_cases, config, ended.err);
  }
  CHECK(run_host({"--backend=CPU_Scalar", "--workload", "Vector-Add", "--variant", "Baseline",
                  "--size", "1e3, 4kI", "--dry-run"})
            .out == two_cases);
}

TEST_CASE("a bad config is refused with the file, the place and the cause") {
  for (const auto& [config, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "my.json: the file is empty"},
           {"{\n  \"sizes\": [1]\n  \"backends\": \"gl\"\n}",
            "my.json: line 3, column 3: syntax error at '\"backends\": \"gl\"'; is a comma "
            "missing"},
           {R"({"sizes": [1)", "ends too soon"},
           {"{“sizes”: 1}", "straight double quotes"},
           {std::string("{\0}\0", 4), "UTF-16 with a byte-order mark"},
           {std::string("\xff\xfe{\0\0\xd8}\0", 8), "my.json: its UTF-16 text is damaged"},
           {"\n/ not a comment\n{}", "line 2, column 1: syntax error"},
           {"[]", "expected an object, found a list"},
           {R"({"sizes": 1, "sizes": 2})", "repeated key 'sizes'"},
           {R"({"plugin_dirs": ".", "Plugin-Dirs": "."})", "repeated key 'Plugin-Dirs'"},
           {R"({"workloads": [{"name": "vector_add", "sizse": 1}]})",
            "workloads[0]: unknown key 'sizse'; did you mean 'sizes'?"},
           {R"({"workloads": ["vectoradd"]})",
            "workloads[0]: unknown workload 'vectoradd'; did you mean 'vector_add'?"},
           {R"({"workloads": {"name": "vector_add", "variants": "tunde"}})",
            "did you mean 'tuned'?"},
           {R"({"workloads": {"name": "a_sin_b", "params": {"typ": "f32"}}})",
            "did you mean 'type'?"},
           {R"({"workloads": {"name": "a_sin_b", "params": {"type": "f46"}}})",
            "params.type: unknown type 'f46'"},
           {R"({"workloads": {"name": "closest_unit", "params": {"teams": 0}}})",
            "0 is out of range"},
           {R"({"workloads": {"sizes": 1}})", "'name' is missing"},
           {R"({"backends": {"name": "cpu-threaded", "thread": 2}})", "did you mean 'threads'?"},
           {R"({"sizes": [1000, 10.5]})", "sizes[1]: '10.5' is not a whole number"},
           {R"({"sizes": []})", "the list is empty"},
           {R"({"workloads": ["mandelbrot", {"name": "mandelbrot", "measure": {"seed": 2}}]})",
            "two entries give the case"},
           {R"({"sizes": {"from": 1, "to": 9, "factor": 1}})", "factor must exceed 1"},
           {R"({"measure": {"rounds": "three"}})", "measure.rounds: expected a number, found text"},
           {R"({"measure": {"rounds": 0}})", "measure.rounds: 0 is out of range"},
           {R"({"measure": {"cache": "cool"}})", "did you mean 'cold'?"},
           {R"({"plugin_dirs": "absent"})", "cannot open the plugin folder"}}) {
    check_refused(dry_run(config), message);
  }
}

TEST_CASE("a bad command line is refused before any case runs") {
  const scratch_dir dir;
  const std::string config = dir.write("c.json", "{}");
  for (const auto& [arguments, message] : std::vector<std::pair<words, std::string>>{
           {{"--sise", "1"}, "did you mean '--size'?"},
           {{"lsit"}, "did you mean 'list'?"},
           {{"sweep.json"}, "put --config before it"},
           {{"--size", "1", "2"}, "unexpected argument '2'"},
           {{"--size", "1,024"}, "thousands separators"},
           {{"--backend", "cpu-scaler"}, "did you mean 'cpu-scalar'?"},
           {{"--device", ""}, "is empty"},
           {{"--variant", "tunned"}, "did you mean 'tuned'?"},
           {{"--param", "teems=2"}, "did you mean 'teams'?"},
           {{"--param", "teams"}, "expected NAME=VALUE"},
           {{"--workload", "vector_add", "--variant", "baseline", "--param", "group=64"},
            "only the variant 'tuned'"},
           {{"--precision", "0,01"}, "not a plain number"},
           {{"--shard", "2/2"}, "I from 0 to N-1"},
           {{"--resume"}, "needs the --output file"},
           {{"--output", "--dry-run"}, "--output lacks its value"},
           {{"--size", "10.000"}, "thousands separators"},
           {{"--resume", "--output", dir / "r.json.partial"}, "the name of a partial file"},
           {{"--config", dir / "absent.json"}, "No such file"},
           {{"--output", dir / "absent/r.json"}, "create its folder first"},
           {{"--output", dir.path()}, "not a folder"},
           {{"--config", config, "--output", config}, "would overwrite"}}) {
    check_refused(run_host(arguments), message);
  }
}

TEST_CASE("input past a limit is refused under a 1 GiB memory cap" *
          doctest::test_suite("uninstrumented")) {
  const scratch_dir dir;
  for (
      const auto& [config, message] : std::vector<std::pair<std::string, std::string>>{
          {repeated(std::string(1U << 20U, ' '), 17) + "{}", "limit of 16.0 MiB"},
          {repeated("[", 100'000), "limit of 32 levels"},
          {"{\"sizes\": [" + repeated("1,", 8'000'000) + "1]}", "1000000 cases"},
          {"{\"workloads\": [" + repeated("\"a\",", 900'000) + "]}", "100000 entries"},
          {R"({"sizes": {"from": 1, "to": 9e18, "factor": 1.0000001}})", "1000000 cases"},
          {R"({"backends": "cpu-scalar", "workloads": {"name": "closest_unit", "params": {"teams": [1, 2, 3, 4, 5, 6, 7, 8],
                "group": "all", "layout": ["uniform", "clustered"]}, "sizes": {"from": 1e6, "to": 2e6, "factor": 1.00001}}})",
           "the limit is 1000000"}}) {
    check_refused(run(words{"prlimit", "--as=1073741824"} +
                      host_command({"--config", dir.write("big.json", config)})),
                  message);
  }
}

TEST_CASE("options select from a config's entries, and add what it lacks") {
  const std::string config = R"({"backends": "cpu-threaded", "workloads": ["mandelbrot",
                                 {"name": "vector_add", "variants": "baseline", "sizes": [1000, 4096]}]})";
  CHECK(dry_run(config, {"--workload", "vector_add", "--backend", "cpu-scalar"}).out == two_cases);
  CHECK(dry_run(config, {"--workload", "a_sin_b", "--variant", "tuned", "--size", "7", "--param",
                         "type=f64,threads=1"})
            .out ==
        "a_sin_b/tuned/7/cpu-threaded:0/cache=warm,memory=host,range=100,threads=1,type=f64\n");
}

TEST_CASE(
    "paths are relative to the config, in any script and locale, and the recorded config repeats "
    "the run") {
  const scratch_dir dir;
  dir.write("мои тесты/入力 data.bin", "123456789");
  fs::create_directory_symlink(fixture_dir("faulty"), dir / "мои тесты/plug ins");
  const std::string config =
      dir.write("мои тесты/c.json", R"({"plugin_dirs": "plug ins", "backends": "cpu-scalar",
      "workloads": {"name": "unchecked", "params": {"data": "入力 data.bin"}}, "measure": {"rounds": 1, "max_time": 0.001}})");
  const sweep_outcome first = run_sweep({"--config", config}, {{"LC_ALL", "de_DE.UTF-8"}});
  CHECK(first.only().input_hashes.at("data") == "crc64:995dc9bbdf1939fa");
  const sweep_outcome again =
      run_sweep({"--config", dir.write("again.json", first.run.config.text)}, {{"LC_ALL", "C"}});
  CHECK(again.only().id == first.only().id);
  CHECK(again.run.config == first.run.config);
}

TEST_CASE("plugins come from the named folders in order, and never from the current one") {
  const words cases{"--backend", "cpu-scalar", "--workload", "paced", "--variant", "fixed"};
  check_refused(run(host_command(cases), {}, fixture_dir("paced")), "unknown workload 'paced'");
  check_refused(run(host_command(cases), {{"GPUBENCH_PLUGIN_PATH", ":"}}, fixture_dir("paced")),
                "unknown workload");
  const sweep_outcome sweep =
      run_sweep(briefly + cases + words{"--plugin-dir", fixture_dir("paced_slower")},
                {{"GPUBENCH_PLUGIN_PATH", fixture_dir("paced")}});
  CHECK(sweep.only().work->flops == 2 * 16 * 3000);
  CHECK(contains(sweep.err, "workload 'paced' comes from " + fixture_dir("paced_slower")));
}

TEST_CASE("the shipped configs match their schema" * doctest::test_suite("uninstrumented")) {
  for (const std::string name : {"sweep", "full", "device", "regression"}) {
    const std::string config = SOURCE_DIR "/configs/" + name + ".json";
    const finished checked =
        run({"/usr/bin/jsonschema", "-i", config, SOURCE_DIR "/configs/config.schema.json"});
    CHECK_MESSAGE(checked.exit_code == 0, name, ": ", checked.err);
    CHECK(run_host({"--config", config, "--dry-run"}).exit_code == 0);
  }
}

}  // namespace gpubench::test
