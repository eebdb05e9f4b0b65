// Threads are moved when batches are made and freed, and never inside a run, which is timed.
#include <doctest/doctest.h>

#include "lib/cpu/session.hpp"
#include "lib/cpu/task.hpp"

namespace gpubench::cpu {
namespace {

struct history {
  int moves = 0;
  bool main_is_pinned = false;
  std::string steps;  ///< P for each that ran pinned, and U for each that did not

  void note_step() { steps += main_is_pinned ? 'P' : 'U'; }
};

class recording_team : public team {
 public:
  explicit recording_team(history& seen) : seen_(seen) {}

  void run(const std::function<void(std::uint32_t)>& work) override {
    seen_.note_step();
    work(0);
  }
  void pin() noexcept override {
    ++seen_.moves;
    seen_.main_is_pinned = true;
  }
  void unpin_main_thread() noexcept override {
    ++seen_.moves;
    seen_.main_is_pinned = false;
  }

 private:
  history& seen_;
};

gb_status note_native(void* seen, const gb_native_call* /*handles*/, const gb_sink* /*message*/) {
  static_cast<history*>(seen)->note_step();
  return GB_OK;
}

struct open_cpu {
  history seen;
  cpu_program nothing;
  gb_native_step callbacks =
      sized(gb_native_step{.context = &seen, .prepare = &note_native, .call = &note_native});
  command dispatch{{.kind = GB_STEP_DISPATCH}};
  command native{{.kind = GB_STEP_EXTENSION}};
  std::unique_ptr<session> device = open_session({}, {}, std::make_unique<recording_team>(seen));

  open_cpu() {
    dispatch.program = reinterpret_cast<gb_program*>(static_cast<program*>(&nothing));
    native.extension = &callbacks;
    dispatch.repeat = native.repeat = 1;
  }

  /// Checks that no thread moves meanwhile.
  std::string steps_of(batch& recorded) {
    seen.moves = 0;
    seen.steps.clear();
    recorded.run();
    CHECK(seen.moves == 0);
    return seen.steps;
  }
};

TEST_CASE_FIXTURE(open_cpu, "threads are pinned before a batch's first run") {
  CHECK(steps_of(*device->record({.commands = {dispatch}})) == "P");
}

TEST_CASE_FIXTURE(open_cpu, "no thread moves between a native step and a dispatch") {
  const auto plain = device->record({.commands = {dispatch}});
  auto mixed = device->record({.commands = {dispatch, native}, .iterations = 3});
  CHECK(seen.steps == "U");  // `prepare` may start threads too
  CHECK(steps_of(*mixed) == "UUUUUU");

  // As when the cache is evicted between samples.
  const auto later = device->record({.commands = {dispatch}});
  CHECK(steps_of(*later) == "U");
  CHECK(steps_of(*mixed) == "UUUUUU");

  mixed.reset();
  CHECK(steps_of(*plain) == "P");
}

TEST_CASE_FIXTURE(open_cpu, "there is room for the timestamps of every iteration") {
  dispatch.flags = GB_STEP_TIMESTAMPS;
  dispatch.repeat = 2;
  const auto stamped = device->record({.commands = {dispatch}, .iterations = 3});
  stamped->run();
  std::vector<std::uint64_t> timestamps_ns(12);
  stamped->read_timestamps(timestamps_ns);
  CHECK(timestamps_ns.front() != 0);
  CHECK(std::ranges::is_sorted(timestamps_ns));
}

}  // namespace
}  // namespace gpubench::cpu
