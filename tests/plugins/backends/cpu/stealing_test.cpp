// On cores of unequal speed, the fast ones take over work from the slow.
#include <doctest/doctest.h>

#include <barrier>
#include <thread>

#include "lib/cpu/session.hpp"
#include "lib/cpu/task.hpp"
#include "support/process.hpp"

namespace gpubench::cpu {
namespace {

class unpinned_team : public team {
 public:
  unpinned_team(std::uint32_t threads, bool spans_kinds)
      : threads_(threads), spans_kinds_(spans_kinds), barrier_(threads) {}

  [[nodiscard]] std::uint32_t size() const override { return threads_; }
  [[nodiscard]] bool spans_kinds() const override { return spans_kinds_; }
  void run(const std::function<void(std::uint32_t)>& work) override {
    std::vector<std::jthread> running;
    running.reserve(threads_);
    for (std::uint32_t thread = 0; thread < threads_; ++thread) {
      running.emplace_back(work, thread);
    }
  }
  void barrier(std::uint32_t /*thread*/) override { barrier_.arrive_and_wait(); }

 private:
  std::uint32_t threads_;
  bool spans_kinds_;
  std::barrier<> barrier_;
};

using kernel_body = std::function<void(std::uint32_t thread, item_range range)>;

struct launch {
  std::uint32_t threads = 2;
  bool spans_kinds = true;
  std::uint64_t items = 0;
  std::uint32_t group = 1;
  std::uint64_t iterations = 1;

  void run(const kernel_body& body) const {
    cpu_program compiled;
    compiled.function = [](const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
      (*static_cast<const kernel_body*>(call->arguments[0]))(call->thread, {begin, end});
    };
    command dispatch{{.kind = GB_STEP_DISPATCH}};
    dispatch.program = reinterpret_cast<gb_program*>(static_cast<program*>(&compiled));
    dispatch.arguments = {{.kind = GB_ARGUMENT_VALUE, .bytes = sizeof body, .value = &body}};
    dispatch.repeat = 1;
    std::ranges::copy(std::array<std::uint64_t, 3>{items, 1, 1}, dispatch.items);
    std::ranges::copy(std::array<std::uint32_t, 3>{group, 1, 1}, dispatch.group);
    const auto device = open_session({}, {}, std::make_unique<unpinned_team>(threads, spans_kinds));
    device->record({.commands = {dispatch}, .iterations = iterations})->run();
  }
};

TEST_CASE("a stalled thread is left with an eighth of the work, not half") {
  constexpr std::uint64_t items = 4096;
  std::array<std::atomic<std::uint64_t>, 2> taken{};
  launch{.items = items}.run([&](std::uint32_t thread, item_range range) {
    taken[thread] += range.end - range.begin;
    CHECK(test::eventually(
        [&] { return thread == 0 ? taken[1] > 0 : taken[0] + taken[1] == items; }));
  });
  CHECK(taken[1] == items / 8);
}

TEST_CASE("on cores of one kind, each thread gets its equal share in one call") {
  std::array<std::vector<std::uint64_t>, 2> bounds;
  launch{.spans_kinds = false, .items = 4096}.run([&](std::uint32_t thread, item_range range) {
    bounds[thread].insert(bounds[thread].end(), {range.begin, range.end});
  });
  CHECK(bounds[0] == std::vector<std::uint64_t>{0, 2048});
  CHECK(bounds[1] == std::vector<std::uint64_t>{2048, 4096});
}

TEST_CASE("every item runs once in each iteration, in whole groups, whoever takes it") {
  constexpr std::uint64_t iterations = 50;
  for (const std::uint64_t items : {1, 4, 29, 1000, 10007}) {
    for (const std::uint32_t group : {1, 7}) {
      std::vector<std::uint64_t> runs(items);
      std::atomic<bool> whole_groups = true;
      launch{.threads = 5, .items = items, .group = group, .iterations = iterations}.run(
          [&](std::uint32_t thread, item_range range) {
            if (range.begin % group != 0) {
              whole_groups = false;
            }
            for (std::uint64_t item = range.begin; item < range.end; ++item) {
              ++runs.at(item);
            }
            if (thread % 2 == 1) {
              std::this_thread::sleep_for(std::chrono::microseconds(20));
            }
          });
      CHECK(whole_groups);
      CHECK(runs == std::vector(items, iterations));
    }
  }
}

}  // namespace
}  // namespace gpubench::cpu
