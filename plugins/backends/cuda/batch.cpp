#include "batch.hpp"

#include <chrono>
#include <cmath>
#include <gpubench/cpp/timestamps.hpp>

#include "operation.hpp"

namespace gpubench::cuda {
namespace {

using host_clock = std::chrono::steady_clock;

/// The driver blocks the host when about a thousand commands wait, and a stamped repeat is three.
constexpr std::uint64_t most_held_repeats = 256;

/// Places in connection::events. A start and an end for each stamped repeat follow.
enum : std::size_t { batch_start, batch_end, first_stamp };

class stream_batch : public batch {
 public:
  stream_batch(connection& link, const recording& request)
      : link_(link),
        work_(schedule_of(link, request)),
        timed_(request.timed),
        held_(timed_ && work_.may_be_held()) {
    const std::uint64_t event_count =
        first_stamp + 2 * timestamp_pairs(request.commands, request.iterations);
    while (link.events.size() < event_count) {
      link.events.push_back(create("creating an event", driver().cuEventDestroy,
                                   driver().cuEventCreate, CU_EVENT_DEFAULT));
    }
  }

  gb_timing run() override {
    gb_timing timing{};
    began_ = host_clock::now();
    try {
      submit();
    } catch (...) {
      link_.stream_gate.open();
      finish(link_.stream.get());  // tells a lost device from a refused command
      throw;
    }
    link_.stream_gate.open();
    timing.submit_ns = std::chrono::nanoseconds(host_clock::now() - began_).count();
    finish(link_.stream.get());
    if (timed_) {
      timing.device_ns = elapsed_ns(batch_start, batch_end);
    }
    return timing;
  }

  /// CUDA gives only differences, as floats, so each time follows from the one before it. They
  /// count from the host's time of the run.
  void read_timestamps(std::span<std::uint64_t> timestamps_ns) override {
    std::uint64_t time_ns = std::chrono::nanoseconds(began_.time_since_epoch()).count();
    for (std::size_t i = 0; i < timestamps_ns.size(); ++i) {
      time_ns += i == 0 ? 0 : elapsed_ns(first_stamp + i - 1, first_stamp + i);
      timestamps_ns[i] = time_ns;
    }
  }

 private:
  void submit() {
    if (held_) {
      link_.stream_gate.close(link_.stream.get());
    }
    if (timed_) {
      mark(batch_start);
    }
    std::size_t stamp = first_stamp;
    work_.submit([&](const operation& each, std::uint64_t /*number*/) { enqueue(each, stamp); },
                 most_held_repeats, [&] { link_.stream_gate.open(); });
    if (timed_) {
      mark(batch_end);
    }
  }

  void enqueue(const operation& work, std::size_t& next_stamp) {
    if (work.timestamped) {
      mark(next_stamp++);
    }
    work.enqueue();
    if (work.timestamped) {
      mark(next_stamp++);
    }
  }

  void mark(std::size_t event) {
    check(driver().cuEventRecord(link_.events[event].get(), link_.stream.get()),
          "recording an event");
  }

  [[nodiscard]] std::uint64_t elapsed_ns(std::size_t from, std::size_t to) const {
    float elapsed_ms = 0;
    check(driver().cuEventElapsedTime(&elapsed_ms, link_.events.at(from).get(),
                                      link_.events.at(to).get()),
          "reading the device's clock");
    return std::llround(std::max(1e6 * elapsed_ms, 0.0));
  }

  connection& link_;
  schedule work_;
  bool timed_;
  bool held_;
  host_clock::time_point began_;
};

}  // namespace

std::unique_ptr<batch> record(connection& link, const recording& request) {
  return std::make_unique<stream_batch>(link, request);
}

}  // namespace gpubench::cuda
