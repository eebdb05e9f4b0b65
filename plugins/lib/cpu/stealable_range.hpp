// A thread's share of a task, of which threads that have finished theirs take what is left.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <gpubench/cpp/limits.hpp>
#include <optional>

namespace gpubench::cpu {

struct item_range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// Two cache lines apart, as processors fetch lines in pairs. It orders no other memory: the team's
/// barrier does, and parts one offer from the next.
class alignas(128) stealable_range {
 public:
  /// It is cut at multiples of `grain` from its beginning, and is empty until it is offered.
  void assign(item_range whole, std::uint64_t grain) {
    whole_ = whole;
    grain_ = grain;
    next_ = whole.end;
  }

  void offer() { next_.store(whole_.begin, std::memory_order_relaxed); }

  /// A quarter of what is left: the first chunk is done in time on a core several times slower than
  /// the rest, and the last ones are small, yet there are only a dozen.
  std::optional<item_range> claim() {
    std::uint64_t begin = next_.load(std::memory_order_relaxed);
    while (begin < whole_.end) {
      const std::uint64_t wanted =
          std::max(ceil_div(whole_.end - begin, 4), (whole_.end - whole_.begin) / 32);
      const std::uint64_t end = std::min(whole_.end, begin + ceil_div(wanted, grain_) * grain_);
      if (next_.compare_exchange_weak(begin, end, std::memory_order_relaxed)) {
        return item_range{begin, end};
      }
    }
    return std::nullopt;
  }

 private:
  item_range whole_;
  std::uint64_t grain_ = 1;
  std::atomic<std::uint64_t> next_ = 0;
};

}  // namespace gpubench::cpu
