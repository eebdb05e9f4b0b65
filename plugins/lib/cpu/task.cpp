#include "lib/cpu/task.hpp"

#include <chrono>
#include <gpubench/cpp/kernel.hpp>
#include <gpubench/cpp/limits.hpp>

namespace gpubench::cpu {
namespace {

/// Shares of this many items never meet inside a cache line.
constexpr std::uint64_t line_grain = 64;

/// Stealing hands cache lines from core to core, which a shorter task cannot make up for.
constexpr std::chrono::microseconds worth_stealing{5};

void* address_of(const gb_binding& range) {
  return object_of<wrapped_memory>(range.memory).start + range.offset_bytes;
}

void fill_words(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  std::ranges::fill(buffer_argument<std::uint32_t>(call, 0).subspan(begin, end - begin),
                    value_argument<std::uint32_t>(call, 1));
}

void copy_bytes(const gb_cpu_call* call, std::uint64_t begin, std::uint64_t end) {
  std::memcpy(&buffer_argument<std::byte>(call, 0)[begin],
              &buffer_argument<std::byte>(call, 1)[begin], end - begin);
}

}  // namespace

task::task(const command& source, std::uint32_t threads, schedule sharing)
    : repeat_(source.repeat),
      timestamped_((source.flags & GB_STEP_TIMESTAMPS) != 0),
      pattern_(std::make_unique<std::uint32_t>(source.pattern)),
      shares_(threads),
      stealable_(sharing == schedule::stealing ? threads : 0) {
  std::vector<gb_binding> bindings = source.arguments;
  if (source.kind == GB_STEP_FILL) {
    bindings.push_back({.kind = GB_ARGUMENT_VALUE, .bytes = 4, .value = pattern_.get()});
  }
  for (const gb_binding& binding : bindings) {
    argument_bytes_.push_back(binding.bytes);
    for (share& own : shares_) {
      if (binding.kind == GB_ARGUMENT_BUFFER) {
        own.arguments.push_back(address_of(binding));
      } else if (binding.kind == GB_ARGUMENT_VALUE) {
        own.arguments.push_back(const_cast<void*>(binding.value));
      } else {
        own.arguments.push_back(
            own.group_memory.emplace_back(binding.bytes / sizeof(std::max_align_t) + 1).data());
      }
    }
  }
  gb_cpu_call call =
      sized(gb_cpu_call{.argument_count = static_cast<std::uint32_t>(bindings.size()),
                        .argument_bytes = argument_bytes_.data(),
                        .thread_count = threads});
  if (source.kind == GB_STEP_DISPATCH) {
    const auto& compiled = object_of<cpu_program>(source.program);
    function_ = compiled.function;
    call.constants = compiled.constants.data();
    call.constant_count = compiled.constants.size();
    std::ranges::copy(source.items, call.items);
    std::ranges::copy(source.first_item, call.first_item);
    const std::uint64_t count = source.items[0] * source.items[1] * source.items[2];
    const std::uint64_t group = std::uint64_t{source.group[0]} * source.group[1] * source.group[2];
    // With fewer than four lines for each thread, even shares matter more than shared lines.
    partition(count, group != 0 ? group : count >= 4 * line_grain * threads ? line_grain : 1);
  } else if (source.kind == GB_STEP_FILL) {
    function_ = &fill_words;
    partition(bindings[0].bytes / 4, line_grain);
  } else if (source.kind == GB_STEP_COPY) {
    function_ = &copy_bytes;
    partition(bindings[0].bytes, line_grain);
  } else {
    native_.emplace(source, gb_native_call{.thread_count = threads}, &address_of);
  }
  for (share& own : shares_) {
    call.arguments = own.arguments.data();
    own.call = call;
    ++call.thread;
  }
}

void task::partition(std::uint64_t count, std::uint64_t grain) {
  const std::uint64_t grains = ceil_div(count, grain);
  const std::uint64_t threads = shares_.size();
  std::uint64_t begin = 0;
  for (std::uint64_t thread = 0; thread < threads; ++thread) {
    const std::uint64_t own = grains / threads + (thread < grains % threads ? 1 : 0);
    shares_[thread].begin = begin;
    shares_[thread].end = begin = std::min(count, begin + own * grain);
    if (!stealable_.empty()) {
      stealable_[thread].assign({shares_[thread].begin, shares_[thread].end}, grain);
      shares_[thread].steals = true;
    }
  }
}

void task::run_stealing(std::uint32_t thread) const {
  const share& own = shares_[thread];
  const auto start = std::chrono::steady_clock::now();
  stealable_[thread].offer();
  for (std::size_t distance = 0; distance < stealable_.size(); ++distance) {
    stealable_range& victim = stealable_[(thread + distance) % stealable_.size()];
    while (const std::optional<item_range> chunk = victim.claim()) {
      function_(&own.call, chunk->begin, chunk->end);
    }
  }
  // Threads need not agree on this: a share that is not offered is not taken.
  own.steals = std::chrono::steady_clock::now() - start >= worth_stealing;
}

}  // namespace gpubench::cpu
