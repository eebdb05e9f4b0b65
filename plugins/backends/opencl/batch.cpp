#include "batch.hpp"

#include <chrono>
#include <gpubench/cpp/timestamps.hpp>

#include "devices.hpp"
#include "operation.hpp"

namespace gpubench::opencl {
namespace {

using host_clock = std::chrono::steady_clock;

/// A driver may block the host once its queue is deep, which behind a user event would be for
/// ever. With this head start the device rarely catches up.
constexpr std::uint64_t most_held_commands = 512;

/// The events of one repeat.
struct interval {
  cl::Event marker;  ///< before a native call; otherwise null
  cl::Event work;

  [[nodiscard]] std::uint64_t start_ns() const {
    return marker() != nullptr ? read(marker, CL_PROFILING_COMMAND_END)
                               : read(work, CL_PROFILING_COMMAND_START);
  }
  [[nodiscard]] std::uint64_t end_ns() const { return read(work, CL_PROFILING_COMMAND_END); }

  static std::uint64_t read(const cl::Event& event, cl_profiling_info which) {
    cl_ulong time_ns = 0;
    check(event.getProfilingInfo(which, &time_ns), "reading the device's clock");
    return time_ns;
  }
};

class queue_batch : public batch {
 public:
  queue_batch(const connection& link, hold& queue_hold, const recording& request)
      : link_(link),
        work_(schedule::of(request, [&](const command& each) { return operation_of(link, each); })),
        timed_(request.timed),
        // Sized now, so that no page of it is first touched in a run.
        stamps_(timestamp_pairs(request.commands, request.iterations)) {
    if (!link.profiling && (timed_ || !stamps_.empty())) {
      throw unsupported(
          "this OpenCL driver gives no usable timestamps, so single launches cannot be timed");
    }
    if (work_.operations.empty() && timed_) {
      // Only a command has timestamps, so the clock's own cost is that of the least command.
      const auto word = create<cl::Buffer>("allocating a word", link.context, CL_MEM_READ_WRITE,
                                           sizeof(std::uint32_t), nullptr);
      work_.operations.push_back(fill_of(link.queue(), word, 0, sizeof(std::uint32_t), 0));
      work_.iterations = 1;
    }
    repeats_per_run_ = work_.repeats();
    // A lone command is timed from its own start, whenever that is.
    // NVIDIA's driver stops taking launches with events until the delay kernel has ended, which
    // would count as the time to submit them.
    const bool hold_blocks = !stamps_.empty() && !is_cpu(link.device);
    if (timed_ && work_.may_be_held() && !hold_blocks &&
        (repeats_per_run_ > 1 || work_.operations.front().native)) {
      hold_ = &queue_hold;
    }
  }

  gb_timing run() override {
    stamps_.clear();
    gb_timing timing{};
    const auto began = host_clock::now();
    try {
      submit();
    } catch (...) {
      if (hold_ != nullptr) {
        hold_->end();
      }
      finish(link_.queue);  // tells a lost device from a refused command
      throw;
    }
    timing.submit_ns = std::chrono::nanoseconds(host_clock::now() - began).count();
    finish(link_.queue);
    if (timed_) {
      const std::uint64_t start_ns = first_.start_ns();
      timing.device_ns = std::max(last_.end_ns(), start_ns) - start_ns;
    }
    return timing;
  }

  void read_timestamps(std::span<std::uint64_t> timestamps_ns) override {
    if (timestamps_ns.size() != 2 * stamps_.size()) {
      throw std::logic_error("the timestamps asked for are not those of the last run");
    }
    std::uint64_t* next = timestamps_ns.data();
    for (const interval& each : stamps_) {
      *next++ = each.start_ns();
      *next++ = each.end_ns();
    }
  }

 private:
  void submit() {
    const std::uint64_t held_count =
        hold_ != nullptr ? std::min(repeats_per_run_, most_held_commands) : 0;
    if (held_count != 0) {
      hold_->begin(held_count * queuing_time_);
    }
    const host_clock::time_point began = host_clock::now();
    work_.submit(
        [&](const operation& each, std::uint64_t number) {
          enqueue(each, timed_ && number == 1, timed_ && number == repeats_per_run_);
        },
        held_count,
        [&] {
          queuing_time_ = (host_clock::now() - began) / held_count;
          hold_->end();
        });
  }

  /// Asks for an event only where one is needed, as each costs the device time.
  void enqueue(const operation& work, bool is_first, bool is_last) {
    if (!work.timestamped && !is_first && !is_last) {
      work.enqueue(nullptr);
      return;
    }
    interval events;
    if (work.native && (work.timestamped || is_first)) {
      mark(link_.queue(), &events.marker());
    }
    work.enqueue(&events.work());
    if (is_first) {
      first_ = events;
    }
    if (is_last) {
      last_ = events;
    }
    if (work.timestamped) {
      stamps_.push_back(std::move(events));
    }
  }

  const connection& link_;
  schedule work_;
  bool timed_;
  hold* hold_ = nullptr;
  /// What one repeat took the host to queue in the last run.
  std::chrono::nanoseconds queuing_time_ = std::chrono::microseconds(10);
  std::uint64_t repeats_per_run_ = 0;
  interval first_;
  interval last_;
  std::vector<interval> stamps_;
};

}  // namespace

std::unique_ptr<batch> record(const connection& link, hold& queue_hold, const recording& request) {
  return std::make_unique<queue_batch>(link, queue_hold, request);
}

}  // namespace gpubench::opencl
