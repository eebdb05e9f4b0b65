#include "measure/guarded_buffer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <gpubench/cpp/limits.hpp>

#include "base/system/hash.hpp"
#include "base/system/parallel.hpp"

namespace gpubench::measure {
namespace {

using results::memory_mode;

constexpr std::uint64_t bytes_per_thread = 4U << 20U;

constexpr const char* input_advice = "work in a scratch buffer, or make this one in-out";

/// Guards hold ordinary numbers, which differ between buffers. Arithmetic would leave a NaN as it
/// is, and a copy from one equal guard to another would not show.
constexpr std::uint32_t guard_word(std::size_t index) {
  return 0x3f5a3c69U + static_cast<std::uint32_t>(index % 32) * 0x010101U;
}

/// `bytes` of a repeated word, from an offset that is a multiple of 4.
std::vector<std::byte> repeated(std::uint32_t word, std::uint64_t bytes) {
  std::vector<std::byte> pattern(system::round_up(bytes, 4));
  std::fill_n(reinterpret_cast<std::uint32_t*>(pattern.data()), pattern.size() / 4, word);
  return pattern;
}

/// The offset of the first byte of `found` that is not as in `expected`.
std::optional<std::uint64_t> first_difference(const std::vector<std::byte>& found,
                                              const std::byte* expected) {
  if (std::memcmp(found.data(), expected, found.size()) == 0) {
    return std::nullopt;
  }
  return std::mismatch(found.begin(), found.end(), expected).first - found.begin();
}

}  // namespace

guarded_buffer::guarded_buffer(backend_proxy& backend, const planned_buffer& plan,
                               std::size_t index, memory_mode mode, const allocation& staging)
    : backend_(backend),
      plan_(plan),
      mode_(mode),
      layout_(layout_of(plan.bytes, mode, backend.device())),
      staging_(staging),
      guard_word_(guard_word(index)) {
  const std::uint64_t bytes = layout_.total_bytes;
  std::byte* wrapped = in_place() ? ordinary_.emplace_back(bytes).data() : nullptr;
  working_ = backend.allocate(working_kind(mode), bytes, wrapped);
  if (plan.is_filled()) {
    initial_ =
        in_place() && !plan.is_checked() ? wrapped + layout_.offset_bytes : application_memory();
  }
  if (plan.is_checked()) {
    result_ = in_place() ? wrapped + layout_.offset_bytes : application_memory();
  }
}

std::byte* guarded_buffer::application_memory() {
  const std::uint64_t bytes = system::round_up(plan_.bytes, system::page_bytes);
  return mode_ == memory_mode::pinned
             ? pinned_.emplace_back(backend_.allocate(GB_MEMORY_PINNED, bytes)).pinned
             : ordinary_.emplace_back(bytes).data();
}

void guarded_buffer::poison_on_device(std::uint32_t word) {
  const std::uint64_t data_bytes = system::round_up(plan_.bytes, 4);
  const auto range = [&](std::uint64_t offset_bytes, std::uint64_t bytes) {
    return sized(gb_binding{0, GB_ARGUMENT_BUFFER, working_.handle.get(), offset_bytes, bytes});
  };
  const std::array ranges{range(layout_.offset_bytes, data_bytes), range(0, layout_.offset_bytes),
                          range(layout_.offset_bytes + data_bytes,
                                layout_.total_bytes - layout_.offset_bytes - data_bytes)};
  std::vector<gb_command> fills;
  for (const gb_binding& each : std::span(ranges).first(poison_word_ ? 1 : 3)) {
    fills.push_back(sized(gb_command{.kind = GB_STEP_FILL,
                                     .repeat = 1,
                                     .pattern = fills.empty() ? word : guard_word_,
                                     .bindings = &each,
                                     .binding_count = 1,
                                     .items = {1, 1, 1}}));
  }
  backend_.run(backend_.record(fills, 1, false));
  poison_word_ = word;
}

void guarded_buffer::poison(std::uint32_t word) {
  poison_on_device(word);
  if (result_ != nullptr && !in_place()) {
    auto* words = reinterpret_cast<std::uint32_t*>(result_);
    system::for_each_range(
        system::round_up(plan_.bytes, 4) / 4, bytes_per_thread / 4,
        [&](auto begin, auto end) { std::fill(words + begin, words + end, word); });
  }
}

void guarded_buffer::load(const std::function<void(std::byte*)>& fill) {
  if (in_place() && !plan_.is_checked()) {
    fill(backend_.map(working_, layout_.offset_bytes, plan_.bytes, GB_MAP_WRITE));
    input_digest_ = system::digest({initial_, plan_.bytes});
    backend_.unmap(working_);
  } else {
    fill(initial_);
    restore();
  }
}

void guarded_buffer::restore() {
  if (in_place()) {
    backend_.write(working_, layout_.offset_bytes, {initial_, plan_.bytes});
  } else {
    upload();
  }
}

void guarded_buffer::upload() {
  switch (mode_) {
    case memory_mode::copy:
    case memory_mode::mapped:
      return backend_.write(working_, layout_.offset_bytes, {initial_, plan_.bytes});
    case memory_mode::staged:
      std::memcpy(staging_.pinned, initial_, plan_.bytes);
      return backend_.copy(working_, layout_.offset_bytes, staging_, 0, plan_.bytes);
    case memory_mode::pinned:
      return backend_.copy(working_, layout_.offset_bytes, pinned_.front(), 0, plan_.bytes);
    case memory_mode::host:
      backend_.map(working_, layout_.offset_bytes, plan_.bytes, GB_MAP_WRITE);
      return backend_.unmap(working_);
  }
}

void guarded_buffer::download() {
  switch (mode_) {
    case memory_mode::copy:
    case memory_mode::mapped:
      return backend_.read(working_, layout_.offset_bytes, {result_, plan_.bytes});
    case memory_mode::staged:
      backend_.copy(staging_, 0, working_, layout_.offset_bytes, plan_.bytes);
      std::memcpy(result_, staging_.pinned, plan_.bytes);
      return;
    case memory_mode::pinned:
      return backend_.copy(pinned_.back(), 0, working_, layout_.offset_bytes, plan_.bytes);
    case memory_mode::host:
      backend_.map(working_, layout_.offset_bytes, plan_.bytes, GB_MAP_READ);
      return backend_.unmap(working_);
  }
}

std::vector<std::byte> guarded_buffer::on_device(std::uint64_t offset_bytes,
                                                 std::uint64_t bytes) const {
  std::vector<std::byte> found(bytes);
  backend_.read(working_, offset_bytes, found);
  return found;
}

bool guarded_buffer::starts_with_poison() const {
  const std::uint64_t bytes = std::min<std::uint64_t>(plan_.bytes, 64);
  return !first_difference(on_device(layout_.offset_bytes, bytes),
                           repeated(*poison_word_, bytes).data());
}

void guarded_buffer::require_intact() const {
  const auto [start, total_bytes] = layout_;
  const auto stray_write = [&](const char* where, std::int64_t index) {
    return wrong_result(
        fmt::format("buffer '{}' of {} elements was written {}, at index {}; test each index "
                    "against its bounds",
                    plan_.name, plan_.count, where, index));
  };
  std::vector<std::byte> expected = repeated(guard_word_, total_bytes - plan_.bytes - start + 4);
  if (const auto at = first_difference(on_device(0, start), expected.data())) {
    throw stray_write("before its start",
                      -static_cast<std::int64_t>(ceil_div(start - *at, plan_.element_bytes)));
  }
  // What the data leaves of its last word was poisoned with it.
  const std::uint64_t in_last_word = plan_.bytes % 4;
  if (in_last_word != 0) {
    std::memcpy(expected.data(), &*poison_word_, 4);
  }
  const std::uint64_t end = start + plan_.bytes;
  if (const auto at =
          first_difference(on_device(end, total_bytes - end), &expected[in_last_word])) {
    throw stray_write("past its end",
                      static_cast<std::int64_t>((plan_.bytes + *at) / plan_.element_bytes));
  }
  if (in_place() && plan_.role == GB_ROLE_INPUT &&
      system::digest({initial_, plan_.bytes}) != input_digest_) {
    throw wrong_result(
        fmt::format("input buffer '{}' was overwritten; {}", plan_.name, input_advice));
  }
}

void guarded_buffer::require_copy_intact() const {
  constexpr std::uint64_t block_bytes = 4U << 20U;  // stays in cache, and hides the cost of a call
  for (std::uint64_t done = 0; plan_.role == GB_ROLE_INPUT && !in_place() && done < plan_.bytes;
       done += block_bytes) {
    const auto block =
        on_device(layout_.offset_bytes + done, std::min(block_bytes, plan_.bytes - done));
    if (const auto at = first_difference(block, initial_ + done)) {
      throw wrong_result(fmt::format("input buffer '{}' was overwritten, at index {}; {}",
                                     plan_.name, (done + *at) / plan_.element_bytes, input_advice));
    }
  }
}

}  // namespace gpubench::measure
