// An interrupted sweep loses nothing.
#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <thread>

#include "base/files/input.hpp"
#include "results/file.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using namespace std::chrono_literals;
using results::case_status;

const std::string earlier_results = results::to_text({});

std::vector<int> children_of(int parent) {
  std::ifstream listed(fs::path("/proc") / std::to_string(parent) / "task" /
                       std::to_string(parent) / "children");
  return {std::istream_iterator<int>(listed), {}};
}

/// A process that has ended may linger as a zombie until something reaps it.
bool is_alive(int id) {
  std::string status;
  std::getline(std::ifstream(fs::path("/proc") / std::to_string(id) / "stat"), status);
  return !status.empty() && !contains(status, ") Z ");
}

/// A sweep of `cases` cases in two rounds, with its plugin and its input file in a scratch folder.
struct overnight {
  scratch_dir dir;
  std::string output = dir / "out.json";
  std::string partial = output + ".partial";
  std::size_t cases = 30;

  overnight() {
    fs::copy(fixture_dir("faulty"), dir / "plugins");
    dir.write("input", "first");
  }

  [[nodiscard]] words arguments() const {
    std::string sizes = "20001";
    for (std::size_t i = 2; i <= cases; ++i) {
      sizes += "," + std::to_string(20000 + i);
    }
    return {"--plugin-dir", dir / "plugins",
            "--backend",    "cpu-scalar",
            "--workload",   "unchecked",
            "--size",       sizes,
            "--param",      "data=" + dir / "input",
            "--rounds",     "2",
            "--max-time",   "0.02",
            "--quiet"};
  }
  [[nodiscard]] words to_file() const { return arguments() + words{"--output", output}; }
  [[nodiscard]] finished resume(const words& more = {}) const {
    return run_host(to_file() + words{"--resume"} + more);
  }

  [[nodiscard]] std::size_t lines() const {
    std::ifstream in(partial);
    return std::count(std::istreambuf_iterator<char>(in), {}, '\n');
  }

  finished interrupt(int signal) const {
    process host(host_command(to_file()));
    REQUIRE(eventually([&] { return lines() >= 4; }));
    kill(host.id(), signal);
    return host.wait();
  }

  /// Returns how many cases crashed.
  [[nodiscard]] std::size_t check_whole() const {
    const results::document content = results::load(output);
    CHECK(content.run.complete);
    CHECK(!fs::exists(partial));
    std::set<std::string> ids;
    std::size_t crashed = 0;
    for (const results::case_result& each : content.results) {
      CHECK(ids.insert(each.id).second);
      crashed += each.status == case_status::crashed ? 1 : 0;
      CHECK((each.status == case_status::crashed || each.kernel_time()->rounds_ns.size() == 2));
    }
    CHECK(ids.size() == cases);
    return crashed;
  }
};

}  // namespace

TEST_CASE("a sweep with adaptive rounds resumes among its further rounds") {
  const scratch_dir dir;
  const std::string output = dir / "out.json";
  const std::string partial = output + ".partial";
  const words sweep{"--plugin-dir", fixture_dir("paced"), "--workload", "paced",    "--variant",
                    "fixed",        "--backend",          "cpu-scalar", "--output", output};
  process host(host_command(sweep));
  REQUIRE(eventually([&] {
    std::ifstream in(partial);
    return std::count(std::istreambuf_iterator<char>(in), {}, '\n') > 4 || !host.running();
  }));
  if (host.running()) {
    kill(host.id(), SIGKILL);
  }
  host.wait();
  // The sweep may have ended first, and then starts again.
  const bool stopped = fs::exists(partial);
  const std::vector<double> kept =
      stopped ? results::load(partial).results.at(0).kernel_time()->rounds_ns
              : std::vector<double>{};
  CHECK(run_host(sweep + words{"--resume"}).exit_code == 0);

  const results::document whole = results::load(output);
  const std::vector<double>& rounds_ns = whole.results.at(0).kernel_time()->rounds_ns;
  CHECK(whole.run.complete);
  CHECK(!contains(whole.run.config.text, "\"rounds\""));
  CHECK(rounds_ns.size() > 3);
  CHECK(std::ranges::mismatch(kept, rounds_ns).in1 == kept.end());
  CHECK(whole.results[0].reference_ns.value().size() == rounds_ns.size());
}

TEST_CASE("a signal leaves earlier results alone, and --resume finishes the sweep") {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const overnight sweep;
    sweep.dir.write("out.json", earlier_results);
    CHECK(sweep.interrupt(signal).exit_code == 128 + signal);
    CHECK(files::read_file(sweep.output) == earlier_results);

    const results::case_result kept = results::load(sweep.partial).results.at(0);
    CHECK(contains(run_host({"report", sweep.partial}).out, std::to_string(kept.size)));
    std::ofstream(sweep.partial, std::ios::app) << R"({"index": 3, "resu)";  // a torn line
    const finished resumed = sweep.resume({"--timeout", "300"});
    CHECK_MESSAGE(resumed.exit_code == 0, resumed.err);
    CHECK(sweep.check_whole() == 0);
    const auto all = results::load(sweep.output).results;
    CHECK(std::ranges::find(all, kept.id, &results::case_result::id)->kernel_time()->rounds_ns[0] ==
          kept.kernel_time()->rounds_ns[0]);
  }
}

TEST_CASE_FIXTURE(overnight, "--resume refuses another sweep, and keeps the partial file") {
  interrupt(SIGKILL);
  const std::string before = files::read_file(partial);
  const auto check_refused = [&](const words& more, std::string_view cause) {
    const finished ended = resume(more);
    CHECK(ended.exit_code == 2);
    CHECK_MESSAGE(contains(ended.err, cause), ended.err);
  };
  check_refused({"--seed", "2"}, "the config or the run options changed");
  // Devices that are alike in all else, as AMD's and Intel's are even in their UUIDs.
  const finished elsewhere = run_host(to_file() + words{"--resume"}, {{"SLURMD_NODENAME", "twin"}});
  CHECK(elsewhere.exit_code == 2);
  CHECK_MESSAGE(contains(elsewhere.err, "now there is cpu-scalar:0 on twin"), elsewhere.err);
  dir.write("input", "second");
  check_refused({}, "input changed");
  std::ofstream(dir / "plugins/faulty.so", std::ios::app) << "more";
  check_refused({}, "plugin 'faulty' changed");
  CHECK(files::read_file(partial) == before);

  std::string other_driver = before;
  dir.write("out.json.partial",
            other_driver.insert(other_driver.find(R"("driver": ")") + 11, "old "));
  check_refused({}, "a device or driver changed");
}

TEST_CASE_FIXTURE(overnight,
                  "a live run's partial file is refused, and a dead one's is moved aside") {
  process live(host_command(to_file()));
  REQUIRE(eventually([&] { return lines() >= 2; }));
  kill(live.id(), SIGSTOP);
  const finished second = run_host(to_file());
  CHECK(second.exit_code == 2);
  CHECK(contains(second.err, "still going"));
  kill(live.id(), SIGKILL);
  live.wait();

  const std::string left = files::read_file(partial);
  CHECK(contains(run_host(to_file()).err, "out.json.partial.1"));
  CHECK(files::read_file(partial + ".1") == left);
  CHECK(check_whole() == 0);
}

TEST_CASE_FIXTURE(overnight, "a plugin that is rebuilt during a sweep stops it") {
  process host(host_command(to_file()));
  REQUIRE(eventually([&] { return lines() >= 2; }));
  fs::last_write_time(dir / "plugins/faulty.so", fs::file_time_type::clock::now() + 1h);
  const finished ended = host.wait();
  CHECK(ended.exit_code == 1);
  CHECK(contains(ended.err, "faulty.so changed during the run"));
}

TEST_CASE_FIXTURE(overnight, "interrupted on standard output, it still emits a document") {
  cases = 1000;
  process host(host_command(arguments()));
  REQUIRE(eventually([&] { return !children_of(host.id()).empty(); }));
  kill(host.id(), SIGINT);
  const finished ended = host.wait();
  CHECK(ended.exit_code == 130);
  CHECK(!results::from_text(ended.out).run.complete);
}

TEST_CASE_FIXTURE(overnight, "a sweep that measured nothing does not replace earlier results") {
  dir.write("out.json", earlier_results);
  CHECK(run_host({"--plugin-dir", dir / "plugins", "--workload", "faulty", "--variant", "throws",
                  "--backend", "cpu-scalar", "--output", output})
            .exit_code == 1);
  CHECK(files::read_file(output) == earlier_results);
  CHECK(results::load(output + ".failed").results.at(0).status == case_status::error);
}

TEST_CASE_FIXTURE(overnight, "on a full disk the results still come out") {
  cases = 8;
  dir.write("out.json", earlier_results);
  // The limit holds for files, so a pipe carries standard output past it.
  const finished limited =
      run(words{"bash", "-c", R"(set -o pipefail; prlimit --fsize=4000 "$@" | cat)", "bash"} +
          host_command(to_file()));
  CHECK(limited.exit_code == 1);
  CHECK(contains(limited.err, "cannot write " + output + ": File too large"));
  CHECK(results::from_text(limited.out).results.size() == cases);
  CHECK(files::read_file(output) == earlier_results);

  const scratch_dir spare;
  const finished full =
      run(words{"bash", "-c", R"("$@" >/dev/full)", "bash"} + host_command(arguments()),
          {{"TMPDIR", spare.path()}});
  CHECK(full.exit_code == 1);
  CHECK(contains(full.err, "No space left on device"));
  CHECK(results::load(*fs::directory_iterator(spare.path())).results.size() == cases);
}

TEST_CASE_FIXTURE(overnight, "names expand in the output, and shards part the sweep") {
  cases = 6;
  for (const char* shard : {"0/2", "1/2"}) {
    CHECK(run_host(
              arguments() + words{"--shard", shard, "--output", dir / "{host}-{rank}-{shard}.json"},
              {{"SLURMD_NODENAME", "node7"}, {"SLURM_PROCID", "5"}})
              .exit_code == 0);
  }
  CHECK(run_host({"merge", dir / "node7-5-0.json", dir / "node7-5-1.json", "--output", output})
            .exit_code == 0);
  CHECK(check_whole() == 0);
}

TEST_CASE_FIXTURE(overnight, "200 random kills, with resumes, leave each case once and no process" *
                                 doctest::test_suite("slow")) {
  cases = 1500;
  std::mt19937 random(8);
  std::set<int> workers_seen;
  std::size_t worker_kills = 0;
  std::optional<process> host;
  for (int kills = 0; kills < 200; ++kills) {
    if (!host) {
      host.emplace(host_command(to_file() + words{"--resume"}));
    }
    const std::size_t before = lines();
    REQUIRE(eventually([&] { return lines() > before + 1 || !host->running(); }));
    std::this_thread::sleep_for(std::uniform_int_distribution(0, 30'000)(random) * 1us);
    REQUIRE_MESSAGE(host->running(), host->wait().err);
    const std::vector<int> workers = children_of(host->id());
    workers_seen.insert(workers.begin(), workers.end());
    if (random() % 2 == 0 && !workers.empty()) {
      kill(workers.back(), SIGKILL);
      ++worker_kills;
    } else {
      kill(host->id(), std::array{SIGKILL, SIGKILL, SIGTERM, SIGINT}[random() % 4]);
      host->wait();
      host.reset();
    }
  }
  host.reset();
  const int exit_code = resume().exit_code;
  const std::size_t crashed = check_whole();
  // A case whose worker had run others is tried again, and is lost only if it is killed twice.
  const std::size_t retried =
      std::ranges::count_if(results::load(output).results,
                            [](const auto& each) { return each.shared_worker.has_value(); });
  MESSAGE(worker_kills, " killed workers cost ", crashed, " cases, and ", retried,
          " were run again");
  CHECK(exit_code == (crashed > 0 ? 1 : 0));
  CHECK(retried > 0);
  CHECK(crashed + retried <= worker_kills);
  CHECK(eventually([&] { return std::ranges::none_of(workers_seen, is_alive); }));
}

TEST_CASE_FIXTURE(overnight, "a sweep keeps its own workers when the executable is replaced") {
  const std::string host = dir / "tree/bin/gpubench-host";
  fs::create_directories(dir / "tree/bin");
  fs::copy(host_command({})[0], host);
  const std::string backend = BUILD_DIR "/lib/gpubench/cpu-scalar.so";
  process sweep(words{host, "--plugin-dir", backend, "-o", output} + arguments());
  REQUIRE(eventually([&] { return !children_of(sweep.id()).empty(); }));
  fs::copy("/bin/false", dir / "rebuilt");
  fs::rename(dir / "rebuilt", host);
  const finished ended = sweep.wait();
  REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
  CHECK(results::load(output).results.size() == cases);
}

}  // namespace gpubench::test
