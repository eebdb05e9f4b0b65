// A recording as calls that put work on an in-order queue, and the loop that makes those calls.
#pragma once

#include <algorithm>
#include <functional>
#include <gpubench/cpp/session.hpp>

namespace gpubench {

/// One command, ready for a queue.
template <class... Arguments>
struct queue_operation {
  std::function<void(Arguments...)> enqueue;  ///< queues one repeat
  std::uint64_t repeat = 1;
  bool timestamped = false;
  bool native = false;       ///< so it is any number of the API's commands
  bool enqueue_only = true;  ///< so it may be held back or captured
};

/// The repeats in one iteration of `operations`.
template <class Operations>
std::uint64_t repeats_in(const Operations& operations) {
  std::uint64_t count = 0;
  for (const auto& each : operations) {
    count += each.repeat;
  }
  return count;
}

/// `operations`, in order, `iterations` times.
template <class Operation>
struct queue_schedule {
  std::vector<Operation> operations;
  std::uint64_t iterations = 1;

  /// `operation_of(command)` gives each operation, apart from its repeats and timestamps.
  template <class OperationOf>
  static queue_schedule of(const recording& request, const OperationOf& operation_of) {
    queue_schedule planned{.iterations = request.iterations};
    for (const command& each : request.commands) {
      Operation& added = planned.operations.emplace_back(operation_of(each));
      added.repeat = each.repeat;
      added.timestamped = (each.flags & GB_STEP_TIMESTAMPS) != 0;
    }
    return planned;
  }

  [[nodiscard]] std::uint64_t repeats() const { return repeats_in(operations) * iterations; }

  [[nodiscard]] bool may_be_held() const {
    return std::ranges::all_of(operations, &Operation::enqueue_only);
  }

  /// Calls `enqueue(operation, number)` for every repeat, numbered from 1, and `release()` after
  /// the one numbered `held_repeats`: a driver blocks the host once a held queue is deep.
  template <class Enqueue, class Release>
  void submit(const Enqueue& enqueue, std::uint64_t held_repeats, const Release& release) const {
    std::uint64_t number = 0;
    for (std::uint64_t iteration = 0; iteration < iterations; ++iteration) {
      for (const Operation& each : operations) {
        for (std::uint64_t repeat = 0; repeat < each.repeat; ++repeat) {
          enqueue(each, ++number);
          if (number == held_repeats) {
            release();
          }
        }
      }
    }
  }
};

}  // namespace gpubench
