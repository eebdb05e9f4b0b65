// A command, made ready for a team of threads: each knows its share beforehand.
#pragma once

#include <gpubench/cpp/session.hpp>
#include <optional>

#include "lib/commands/native_step.hpp"
#include "lib/cpu/stealable_range.hpp"

namespace gpubench::cpu {

struct wrapped_memory : memory {
  std::byte* start = nullptr;
};

struct cpu_program : program {
  gb_cpu_function function = nullptr;
  std::vector<std::string> constant_texts;  ///< what `constants` points to
  std::vector<gb_constant> constants;
};

enum class schedule {
  equal_shares,
  stealing,  ///< from equal shares, for cores of unequal speed
};

class task {
 public:
  task(const command& source, std::uint32_t threads, schedule sharing);

  [[nodiscard]] std::uint64_t repeat() const { return repeat_; }
  [[nodiscard]] bool timestamped() const { return timestamped_; }
  /// A native call brings its own threads, so it runs on the main one, outside the team.
  [[nodiscard]] bool is_native() const { return native_.has_value(); }

  /// Does one thread's share of one repeat. All must have finished it before any starts the next.
  void run_share(std::uint32_t thread) const {
    const share& own = shares_[thread];
    if (own.steals) [[unlikely]] {
      run_stealing(thread);
    } else if (own.begin < own.end) {
      function_(&own.call, own.begin, own.end);
    }
  }

  void call_native() const { native_->call(); }

 private:
  struct alignas(64) share {
    gb_cpu_call call;
    std::uint64_t begin;
    std::uint64_t end;
    mutable bool steals;  ///< only its own thread reads and writes this
    std::vector<void*> arguments;
    std::vector<std::vector<std::max_align_t>> group_memory;
  };

  void partition(std::uint64_t count, std::uint64_t grain);
  void run_stealing(std::uint32_t thread) const;

  std::uint64_t repeat_;
  bool timestamped_;
  gb_cpu_function function_ = nullptr;
  std::optional<native_step> native_;
  std::unique_ptr<std::uint32_t> pattern_;
  std::vector<std::uint64_t> argument_bytes_;
  std::vector<share> shares_;
  mutable std::vector<stealable_range> stealable_;  ///< by thread; none with equal shares
};

}  // namespace gpubench::cpu
