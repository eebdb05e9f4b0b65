#include "compare/history/history.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "support/generated.hpp"

namespace gpubench::test {
namespace {

using history::change_kind;

/// One case, which is 30% slower from run 10.
struct twenty_runs {
  std::vector<results::named_document> files;

  twenty_runs() {
    noise random(3);
    for (int i = 0; i < 20; ++i) {
      results::document run = empty_run();
      run.run.started = fmt::format("2030-01-{:02}T00:00:00Z", i + 1);
      add_result(run, "add", 10, "api:0", random.rounds(i < 10 ? 1000 : 1300, 0.01));
      files.push_back({std::to_string(i), run});
    }
  }

  void from(std::size_t first, const std::function<void(results::document&)>& edit) {
    for (results::named_document& file : std::span(files).subspan(first)) {
      edit(file.content);
    }
  }
  [[nodiscard]] history::history read() const {
    return history::read_history(files, results::phase_kind::kernel);
  }
  [[nodiscard]] std::vector<history::change> changes() const {
    const history::history found = read();
    REQUIRE(found.cases.size() == 1);
    REQUIRE(!found.cases[0].changes.empty());
    return found.cases[0].changes;
  }
};

TEST_CASE_FIXTURE(twenty_runs, "a history goes by starting time, and counts a copy once") {
  std::ranges::reverse(files);
  files.push_back({"latest", files[0].content});
  CHECK(read().runs.size() == 20);
  CHECK(contains(read().warnings.at(0), "latest"));
  REQUIRE(changes().size() == 1);
  CHECK(changes()[0].run == 10);
  CHECK(*changes()[0].ratio == doctest::Approx(1.3).epsilon(0.02));
}

TEST_CASE_FIXTURE(twenty_runs, "a series outlasts a system update, which its step names") {
  from(10, [](results::document& run) {
    run.machines[0].os = "Linux 7";
    run.devices[2].name = "Example GPU (7.0)";
  });
  CHECK(changes()[0].kind == change_kind::step);
  CHECK(changes()[0].note == "also changed: device, system");
}

TEST_CASE_FIXTURE(twenty_runs, "a new revision is no step") {
  from(10, [](results::document& run) { run.results[0].revision = 2; });
  REQUIRE(changes().size() == 1);
  CHECK(changes()[0].kind == change_kind::redefined);
  CHECK_FALSE(changes()[0].ratio);
}

TEST_CASE_FIXTURE(twenty_runs, "a gap and a failed run widen a step's place") {
  files[8].content.results.clear();
  set_failure(files[9].content.results[0], results::case_status::crashed, "signal 11");
  REQUIRE(changes().size() == 1);
  CHECK(changes()[0].runs == std::array<std::size_t, 2>{8, 10});
}

TEST_CASE_FIXTURE(twenty_runs, "a case that fails now, or has gone, is a change") {
  from(17, [](results::document& run) {
    set_failure(run.results[0], results::case_status::crashed, "signal 11");
  });
  CHECK(changes().back().kind == change_kind::broken);
  CHECK(changes().back().run == 17);
  CHECK(changes().back().note == "crashed: signal 11");
  from(17, [](results::document& run) { run.results.clear(); });
  CHECK(changes().back().kind == change_kind::missing);
  from(17, [](results::document& run) { run.run.complete = false; });
  CHECK(changes().back().kind == change_kind::step);
}

TEST_CASE_FIXTURE(twenty_runs, "machines have their own series, unless each ran only once") {
  const auto rename = [&](int names) {
    int index = 0;
    from(0, [&](results::document& run) {
      run.machines[0].name = run.devices[2].machine = run.results[0].machine =
          std::to_string(index++ % names);
    });
  };
  rename(2);
  REQUIRE(read().cases.size() == 2);
  CHECK(read().cases[0].changes.size() == 1);
  rename(20);
  CHECK(changes().size() == 1);
}

TEST_CASE("100 flat cases raise a false alarm in at most 1 history of 20" *
          doctest::test_suite("slow")) {
  noise random(5);
  int alarms = 0;
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<results::named_document> files(60, {"run", empty_run()});
    for (results::named_document& file : files) {
      for (std::uint64_t size = 1; size <= 100; ++size) {
        add_result(file.content, "add", size, "api:0", random.rounds(1000, 0.03, 1));
      }
    }
    const history::history found = history::read_history(files, results::phase_kind::kernel);
    REQUIRE(found.runs.size() == files.size());
    alarms +=
        std::ranges::all_of(found.cases, [](const auto& each) { return each.changes.empty(); }) ? 0
                                                                                                : 1;
  }
  CHECK(alarms <= 1);
}

}  // namespace
}  // namespace gpubench::test
