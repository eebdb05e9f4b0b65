// report, compare and merge as users run them.
#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "base/files/input.hpp"
#include "base/json/parse.hpp"
#include "base/text/units.hpp"
#include "results/file.hpp"
#include "support/generated.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using results::case_status;

const std::string hostile = "=1+1</script><img id=planted src=x>|\"a\",'b'\n\x1b[31m*c*";

/// The text is in every place that a plugin, a driver or a config can fill.
results::document hostile_run() {
  results::document run = empty_run(hostile);
  run.machines[0].processor = run.devices[2].name = run.devices[2].driver = hostile;
  add_result(run, hostile, 10, "threads:0", {8, 9}, hostile).params = {{hostile, hostile}};
  auto& timed = add_result(run, hostile, 10, "api:0", {1, 2}, hostile);
  timed.params = {{hostile, hostile}};
  timed.metrics = {{hostile, -1}};
  timed.flags = {hostile};
  set_failure(add_result(run, hostile, 20, "api:0", {1}), case_status::error, hostile);
  return run;
}

std::string reported(const results::document& run, const std::string& format) {
  const scratch_dir folder;
  const finished ended = run_host({"report", save(folder, "run.json", run), "--format", format});
  REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
  return ended.out;
}

/// RFC 4180, for cells without line breaks.
std::vector<words> parse_csv(std::string_view text) {
  std::vector<words> rows{{""}};
  bool quoted = false;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '"' && (!quoted || text[i + 1] != '"')) {
      quoted = !quoted;
    } else if (text[i] == '\n') {
      rows.push_back({""});
    } else if (text[i] == ',' && !quoted) {
      rows.back().emplace_back();
    } else {
      rows.back().back() += text[i];
      i += text[i] == '"' ? 1 : 0;
    }
  }
  return rows;
}

/// The page's elements after its scripts ran in Chromium, and then `probe`, which may throw.
std::string rendered_page(const std::string& html, const std::string& probe) {
  const scratch_dir folder;
  const std::string page = folder.write(
      "page.html", html + "<script type=module>" + probe +
                       "; document.querySelector('main').append('probe ran')</script>");
  const finished ended =
      test::run(words{"chromium", "--headless", "--disable-gpu", "--no-first-run",
                      "--disable-background-networking", "--disable-component-update",
                      "--disable-sync", "--disable-quic", "--enable-logging=stderr",
                      "--user-data-dir=" + folder / "profile", "--dump-dom", "file://" + page} +
                (geteuid() == 0 ? words{"--no-sandbox"} : words{}));
  REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
  CHECK_MESSAGE(!contains(ended.err, ":CONSOLE"), ended.err);
  REQUIRE(contains(ended.out, "probe ran</main>"));
  return ended.out.substr(0, ended.out.find("</main>"));
}

std::string rendered(const results::document& run, const std::string& probe) {
  return rendered_page(reported(run, "html"), probe);
}

/// Of twelve runs with the hostile text as their label, whose first case doubles from the seventh.
std::string hostile_history(const std::string& format) {
  const scratch_dir folder;
  words command{"report", "--history", "--format", format, "--output", folder / "out"};
  for (int i = 0; i < 12; ++i) {
    results::document run = hostile_run();
    run.run.label = hostile;
    run.run.duration_s = i;
    set_phase(run.results[0], results::phase_kind::kernel, {i < 6 ? 10.0 : 20.0});
    command.push_back(save(folder, std::to_string(i), run));
  }
  command.emplace_back(SOURCE_DIR "/tests/sdk/abi/v1/sweep.json");
  for (int time = 0; time < 2; ++time) {
    const finished ended = run_host(command);
    REQUIRE_MESSAGE(ended.exit_code == 0, ended.err);
  }
  return files::read_file(folder / "out");
}

std::multiset<std::string> ids_of(const results::document& run) {
  std::multiset<std::string> ids;
  for (const results::case_result& each : run.results) {
    ids.insert(each.id);
  }
  return ids;
}

/// Of a_sin_b's baseline, and its tuned variant with a tunable set.
void check_speedup(const std::string& summary, const results::document& run) {
  REQUIRE(run.results.size() == 2);
  REQUIRE(run.results[0].variant == "baseline");
  const double speedup = run.results[0].kernel_ns() / run.results[1].kernel_ns();
  const std::size_t row = summary.find("tuned group=64");
  REQUIRE_MESSAGE(row != std::string::npos, summary);
  CHECK(contains(summary.substr(row, summary.find('\n', row) - row),
                 ' ' + text::significant(speedup) + "× "));
  CHECK(contains(summary, "== a_sin_b  range=100 type=f32\n"));
  CHECK(contains(summary, "speed-up over baseline on cpu-scalar"));
}

const words with_a_tunable{"--workload", "a_sin_b", "--backend", "cpu-scalar",
                           "--size",     "64Ki",    "--param",   "group=64"};

TEST_CASE("a set tunable keeps its speed-up over the baseline, also in a file of version 1.0") {
  sweep_outcome outcome = run_sweep(briefly + with_a_tunable);
  check_speedup(outcome.err, outcome);
  for (results::case_result& each : outcome.results) {
    each.tunables.reset();
  }
  check_speedup(reported(outcome, "table"), outcome);
}

TEST_CASE("a resumed run prints the speed-ups that its file gives") {
  const scratch_dir folder;
  const std::string output = folder / "out.json";
  // One round, so that one case comes from the partial file alone and the other is live.
  const words sweep = with_a_tunable + words{"--rounds", "1",      "--samples", "500",
                                             "--phases", "kernel", "--output",  output};
  process host(host_command(sweep));
  REQUIRE(eventually([&] {
    return fs::exists(output + ".partial") &&
           contains(files::read_file(output + ".partial"), "median_ns");
  }));
  kill(host.id(), SIGKILL);
  host.wait();
  REQUIRE(results::load(output + ".partial").results.size() == 1);
  const finished resumed = run_host(sweep + words{"--resume"});
  check_speedup(resumed.err, results::load(output));
}

TEST_CASE("users' text stays text in the terminal, Markdown and CSV") {
  const std::string table = reported(hostile_run(), "table");
  CHECK(contains(table, R"('b' \x1b[31m)"));
  CHECK_FALSE(contains(table, "\x1b"));

  const std::string markdown = reported(hostile_run(), "markdown");
  CHECK(contains(markdown,
                 R"(&lt;/script&gt;&lt;img id=planted src=x&gt;\|"a",'b' \\x1b\[31m\*c\*)"));
  CHECK(markdown.find_first_of("<\x1b") == std::string::npos);

  const std::vector<words> rows = parse_csv(reported(hostile_run(), "csv"));
  REQUIRE(rows.size() == 4);
  for (const words& row : rows) {
    CHECK(row.size() == rows[0].size());
    CHECK(std::ranges::none_of(row, [](const std::string& cell) { return cell.starts_with('='); }));
  }
  CHECK(rows[1][4] == R"('=1+1</script><img id=planted src=x>|"a",'b' \x1b[31m*c*)");
  CHECK(std::ranges::count(rows, "-1", [](const words& row) { return row.back(); }) == 1);
}

TEST_CASE("users' text stays text in a browser" * doctest::test_suite("slow")) {
  const std::string page =
      rendered(hostile_run(), "if (document.getElementById('planted')) throw 'markup'");
  CHECK(contains(page, "&lt;/script&gt;&lt;img id=planted"));
}

TEST_CASE("the page draws its charts, sorts and filters" * doctest::test_suite("slow")) {
  results::document run = large_run(240);
  run.results[119].profile = "bandwidth";
  const std::string page = rendered(run, R"(
      const find = selector => document.querySelector(selector);
      const charts = Object.keys(Chart.instances).length;
      const select = find('select[name=Workload]');
      select.selectedIndex = 1;
      select.dispatchEvent(new Event('change'));
      find('input').value = 'API:0 tuned work1';
      find('input').dispatchEvent(new Event('input'));
      for (const _ of [1, 2]) find('#cases th:nth-child(2) button').click();
      await null;
      find('main').append(`[${charts} and ${Object.keys(Chart.instances).length} charts, ` +
          `${find('#cases tbody').rows.length} rows from ${find('#cases td:nth-child(2)').textContent}]`))");
  CHECK(contains(page, "[5 and 5 charts, 20 rows from 128Mi]"));
  CHECK(contains(page, "work1 against size"));
  CHECK(contains(page, "between 8Ki and 16Ki"));
  rendered(empty_run(), "");
}

TEST_CASE("every format marks an unverified result") {
  results::document run = empty_run();
  add_result(run, "add", 10, "api:0", {5, 6}).status = case_status::unverified;
  for (const char* format : {"table", "markdown", "csv", "html", "gbench"}) {
    const std::string text = reported(run, format);
    CHECK(contains(text,
                   format == std::string("html") ? R"("marks": ["unverified"])" : "unverified"));
  }
}

TEST_CASE("gbench has an entry for each timed case, under a name of its own") {
  results::document run = large_run(3);
  set_failure(run.results[1], case_status::timeout, "hung");
  const json::value file = json::parse(reported(run, "gbench"));
  const json::array& entries = file.at("benchmarks").as_array();
  REQUIRE(entries.size() == 2);
  CHECK(entries[1].at("name").as_string().c_str() == run.results[2].id);
  CHECK(entries[1].at("real_time").as_double() == run.results[2].kernel_ns());
  CHECK((entries[1].at("time_unit") == "ns"));
}

TEST_CASE("slow cards and short nodes come as JSON") {
  const scratch_dir folder;
  noise random(1);
  words command{"report", "--format", "json"};
  for (int i = 0; i < 8; ++i) {
    const std::string name = "node" + std::to_string(i);
    command.push_back(save(folder, name, node_run(name, random, i == 2 ? 1.2 : 1, i == 5 ? 1 : 2)));
  }
  const json::value found = json::parse(run_host(command).out);
  REQUIRE(found.at("slow_cards").as_array().size() == 1);
  CHECK((found.at("slow_cards").at(0).at("uuid") == "uuid-node2-1"));
  CHECK((found.at("short_nodes").at(0).at("node") == "node5"));
}

TEST_CASE("a history shows its step in every format, and its labels stay text") {
  const json::value found = json::parse(hostile_history("json"));
  const auto& cases = found.at("cases").as_array();
  const auto stepped = std::ranges::find_if(
      cases, [](const json::value& each) { return !each.at("changes").as_array().empty(); });
  REQUIRE(stepped != cases.end());
  CHECK((stepped->at("changes").at(0).at("run") == 7));  // the file of 1.0 is the oldest
  CHECK((found.at("runs").at(7).at("label").as_string() == hostile));

  for (const char* format : {"table", "markdown"}) {
    const std::string text = hostile_history(format);
    CHECK(contains(text, "History: 1 step, 1 broken"));
    CHECK(contains(text, "+100.0%"));
    CHECK_FALSE(contains(text, "\x1b"));
  }
  CHECK_FALSE(contains(hostile_history("markdown"), "<img"));
  const std::vector<words> rows = parse_csv(hostile_history("csv"));
  CHECK(rows.back().size() == rows[0].size());
  CHECK(rows.back().at(4).starts_with("'=1+1"));
  CHECK(std::ranges::count_if(rows, [](const words& row) { return row.at(10) == "step"; }) == 1);
}

TEST_CASE("a history's page has a chart for each case" * doctest::test_suite("slow")) {
  const std::string page = rendered_page(hostile_history("html"), R"(
      if (!Chart.getChart(document.querySelector('canvas'))) throw Error('no chart');
      if (document.getElementById('planted')) throw Error('markup'))");
  CHECK(contains(page, "step +100.0%"));
  CHECK(contains(page, "#8 =1+1&lt;/script&gt;"));
}

TEST_CASE("a bad file gets its cause and exit 2 from each command") {
  const scratch_dir folder;
  const std::string good = save(folder, "good.json", large_run(3));
  results::document newer = large_run(3);
  newer.schema = "gpubench.results/2";
  const std::string whole = files::read_file(good);
  for (const auto& [path, cause] : std::map<std::string, std::string>{
           {folder.write("cut.json", whole.substr(0, whole.size() / 2)), "truncated"},
           {folder.write("other.json", R"({"benchmarks": []})"), "not a gpubench results file"},
           {save(folder, "next.json", newer), "newer"},
           {folder / "absent.json", "No such file"}}) {
    for (const char* command : {"report", "compare", "merge"}) {
      const finished ended = run_host({command, good, path});
      CHECK(ended.exit_code == 2);
      CHECK_MESSAGE(contains(ended.err, cause), ended.err);
      CHECK(contains(ended.err, path));
    }
  }
  CHECK(run_host({"report", good, "--output", good}).exit_code == 2);
  CHECK(files::read_file(good) == whole);
}

TEST_CASE("compare's exit code never passes what it did not see") {
  const scratch_dir folder;
  const results::document before = large_run(12);
  results::document after = before;
  const auto compared = [&](const words& options = {}) {
    return run_host(words{"compare", save(folder, "old", before), save(folder, "new", after)} +
                    options);
  };
  CHECK(compared().exit_code == 0);
  CHECK(compared({"--threshold", "0.1%", "--fail-on", "inconclusive"}).exit_code == 3);
  CHECK(compared({"--threshold", "2"}).exit_code == 2);

  set_phase(after.results[0], results::phase_kind::total, {1e6, 1.01e6, 1.02e6});
  CHECK(compared().exit_code == 0);
  CHECK(compared({"--phase", "total"}).exit_code == 3);
  CHECK(contains(compared({"--phase", "total", "--format", "markdown"}).out, "| slower | work0/"));
  CHECK((json::parse(compared({"--phase", "total", "--format", "json"}).out)
             .at("comparisons")
             .at(0)
             .at("verdict") == "slower"));

  const finished unsure = compared({"--rule-out", "0.1%"});
  CHECK(unsure.exit_code == 4);
  CHECK(unsure.out.ends_with("or pass --allow inconclusive.\n"));
  CHECK(compared({"--rule-out", "0.1%", "--allow", "missing"}).exit_code == 4);
  CHECK(compared({"--rule-out", "0.1%", "--allow", "inconclusive"}).exit_code == 0);
  CHECK(compared({"--allow", "broken"}).exit_code == 2);

  after.results.pop_back();
  CHECK(compared().exit_code == 4);
  CHECK(contains(compared({"--format", "json"}).err, "--allow missing"));
  CHECK(compared({"--allow", "missing"}).exit_code == 0);
  CHECK(compared({"--fail-on", "missing"}).exit_code == 3);
  set_failure(after.results[1], results::case_status::crashed, "signal 11");
  CHECK(compared({"--allow", "missing,inconclusive"}).exit_code == 3);
  after.results.clear();
  CHECK(compared().exit_code == 1);
  after = before;
  after.run.complete = false;
  CHECK(compared().exit_code == 2);
}

TEST_CASE("merge names missing shards and clashes") {
  const scratch_dir folder;
  const auto shard = [&](const char* name, std::uint64_t index, std::uint64_t count,
                         std::uint64_t size, const char* config = "{}") {
    results::document run = empty_run();
    run.run.shard = results::shard_part{index, count};
    run.run.config.text = config;
    add_result(run, "add", size, "api:0", {1});
    return save(folder, name, run);
  };
  const auto merged_with = [&](const std::string& other) {
    return run_host({"merge", shard("first", 0, 6, 1), other, "--output", folder / "all.json"});
  };
  for (const auto& [other, clash] : std::map<std::string, std::string>{
           {shard("a", 0, 6, 2), "both shard 0/6"},
           {shard("b", 1, 6, 1), "add/baseline/1/api:0/cache=warm,memory=copy on node is in both"},
           {shard("c", 1, 2, 2), "is one of 2"},
           {shard("d", 1, 6, 2, R"({"sizes": [2]})"), "different sweeps"}}) {
    const finished ended = merged_with(other);
    CHECK(ended.exit_code == 2);
    CHECK_MESSAGE(contains(ended.err, clash), ended.err);
    CHECK_FALSE(fs::exists(folder / "all.json"));
  }
  const finished ended = merged_with(shard("e", 2, 6, 2));
  CHECK(ended.exit_code == 1);
  CHECK(contains(ended.err, "missing shards 1,3-5 of 6"));
  CHECK_FALSE(results::load(folder / "all.json").run.complete);
}

TEST_CASE("merged shards hold exactly the cases of the whole sweep, and match the schema") {
  const scratch_dir folder;
  const words sweep =
      briefly +
      words{"--backend", "cpu-scalar,cpu-threaded", "--workload", "vector_add", "--size", "1,100"};
  words merge{"merge", "--output", folder / "all.json"};
  for (const char* shard : {"0/3", "1/3", "2/3"}) {
    merge.push_back(folder / std::string(shard, 1));
    CHECK(run_host(sweep + words{"--shard", shard, "--output", merge.back()}).exit_code == 0);
  }
  REQUIRE(run_host(merge).exit_code == 0);
  const results::document all = results::load(folder / "all.json");
  CHECK(all.run.complete);
  CHECK(all.devices.size() == 2);
  CHECK(ids_of(all) == ids_of(run_sweep(sweep)));

  const auto validated = [](const std::string& path) {
    return run(
        {"/usr/bin/jsonschema", "--instance", path, SOURCE_DIR "/configs/results.schema.json"});
  };
  const std::string everywhere = folder.write(
      "everywhere.json", run_host({"--rounds", "2", "--max-time", "0.001", "--workload", "a_sin_b",
                                   "--variant", "baseline", "--size", "100,1000G"})
                             .out);
  for (const std::string& path : {folder / "all.json", merge.back(), everywhere}) {
    const finished ended = validated(path);
    CHECK_MESSAGE(ended.exit_code == 0, ended.err);
  }
  results::document timed_failure = all;
  timed_failure.results[0].status = case_status::wrong_result;
  CHECK(validated(save(folder, "bad.json", timed_failure)).exit_code == 1);
}

}  // namespace
}  // namespace gpubench::test
