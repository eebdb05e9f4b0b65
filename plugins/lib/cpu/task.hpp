// A command, made ready for a team of threads: each knows its share beforehand.
#pragma once

#include <gpubench/cpp/session.hpp>
#include <optional>

#include "lib/commands/native_step.hpp"

namespace gpubench::cpu {

struct wrapped_memory : memory {
  std::byte* start = nullptr;
};

struct cpu_program : program {
  gb_cpu_function function = nullptr;
  std::vector<std::string> constant_texts;  ///< what `constants` points to
  std::vector<gb_constant> constants;
};

class task {
 public:
  task(const command& source, std::uint32_t threads);

  [[nodiscard]] std::uint64_t repeat() const { return repeat_; }
  [[nodiscard]] bool timestamped() const { return timestamped_; }
  /// A native call brings its own threads, so it runs on the main one, outside the team.
  [[nodiscard]] bool is_native() const { return native_.has_value(); }

  /// Does one thread's share of one repeat.
  void run_share(std::uint32_t thread) const {
    const share& own = shares_[thread];
    if (own.begin < own.end) {
      function_(&own.call, own.begin, own.end);
    }
  }

  void call_native() const { native_->call(); }

 private:
  struct alignas(64) share {
    gb_cpu_call call;
    std::uint64_t begin;
    std::uint64_t end;
    std::vector<void*> arguments;
    std::vector<std::vector<std::max_align_t>> group_memory;
  };

  void partition(std::uint64_t count, std::uint64_t grain);

  std::uint64_t repeat_;
  bool timestamped_;
  gb_cpu_function function_ = nullptr;
  std::optional<native_step> native_;
  std::unique_ptr<std::uint32_t> pattern_;
  std::vector<std::uint64_t> argument_bytes_;
  std::vector<share> shares_;
};

}  // namespace gpubench::cpu
