#include "measure/guarded_buffer.hpp"

#include <fmt/format.h>

#include <atomic>

#include "base/system/parallel.hpp"

namespace gpubench::measure {
namespace {

using results::memory_mode;

constexpr std::uint64_t bytes_per_thread = 4U << 20U;

/// Guards hold ordinary numbers, which differ between buffers. Arithmetic would leave a NaN as it
/// is, and a copy from one equal guard to another would not show.
constexpr std::uint32_t guard_word(std::size_t index) {
  return 0x3f5a3c69U + static_cast<std::uint32_t>(index % 32) * 0x010101U;
}

std::byte byte_of(std::uint32_t word, std::uint64_t offset_bytes) {
  return std::bit_cast<std::array<std::byte, 4>>(word)[offset_bytes % 4];
}

std::uint64_t digest(const std::byte* data, std::uint64_t bytes) {
  std::atomic<std::uint64_t> sum = 0;
  system::for_each_range(bytes, bytes_per_thread, [&](std::uint64_t begin, std::uint64_t end) {
    const std::string_view part(reinterpret_cast<const char*>(data) + begin, end - begin);
    sum += std::hash<std::string_view>()(part) * (2 * begin + 1);
  });
  return sum;
}

}  // namespace

guarded_buffer::guarded_buffer(backend_proxy& backend, const planned_buffer& plan,
                               std::size_t index, memory_mode mode, const allocation& staging)
    : backend_(backend),
      plan_(plan),
      mode_(mode),
      staging_(staging),
      guard_word_(guard_word(index)) {
  const std::uint64_t bytes = guarded_bytes(plan.bytes);
  std::byte* wrapped = in_place() ? ordinary_.emplace_back(bytes).data() : nullptr;
  working_ = backend.allocate(working_kind(mode), bytes, wrapped);
  if (plan.is_filled()) {
    initial_ = in_place() && !plan.is_checked() ? wrapped + guard_bytes : application_memory();
  }
  if (plan.is_checked()) {
    result_ = in_place() ? wrapped + guard_bytes : application_memory();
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
  const std::array ranges{
      range(guard_bytes, data_bytes), range(0, guard_bytes),
      range(guard_bytes + data_bytes, guarded_bytes(plan_.bytes) - guard_bytes - data_bytes)};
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
    fill(backend_.map(working_, guard_bytes, plan_.bytes, GB_MAP_WRITE));
    input_digest_ = digest(initial_, plan_.bytes);
    backend_.unmap(working_);
  } else {
    fill(initial_);
    restore();
  }
}

void guarded_buffer::restore() {
  if (in_place()) {
    backend_.write(working_, guard_bytes, {initial_, plan_.bytes});
  } else {
    upload();
  }
}

void guarded_buffer::upload() {
  switch (mode_) {
    case memory_mode::copy:
    case memory_mode::mapped:
      return backend_.write(working_, guard_bytes, {initial_, plan_.bytes});
    case memory_mode::staged:
      std::memcpy(staging_.pinned, initial_, plan_.bytes);
      return backend_.copy(working_, guard_bytes, staging_, 0, plan_.bytes);
    case memory_mode::pinned:
      return backend_.copy(working_, guard_bytes, pinned_.front(), 0, plan_.bytes);
    case memory_mode::host:
      backend_.map(working_, guard_bytes, plan_.bytes, GB_MAP_WRITE);
      return backend_.unmap(working_);
  }
}

void guarded_buffer::download() {
  switch (mode_) {
    case memory_mode::copy:
    case memory_mode::mapped:
      return backend_.read(working_, guard_bytes, {result_, plan_.bytes});
    case memory_mode::staged:
      backend_.copy(staging_, 0, working_, guard_bytes, plan_.bytes);
      std::memcpy(result_, staging_.pinned, plan_.bytes);
      return;
    case memory_mode::pinned:
      return backend_.copy(pinned_.back(), 0, working_, guard_bytes, plan_.bytes);
    case memory_mode::host:
      backend_.map(working_, guard_bytes, plan_.bytes, GB_MAP_READ);
      return backend_.unmap(working_);
  }
}

void guarded_buffer::require_intact() const {
  std::vector<std::byte> zone(guard_bytes);
  backend_.read(working_, 0, zone);
  for (std::uint64_t i = guard_bytes; i-- > 0;) {
    if (zone[i] != byte_of(guard_word_, i)) {
      throw wrong_result(fmt::format("buffer '{}' was written before its start, at index -{}",
                                     plan_.name, (guard_bytes - i - 1) / plan_.element_bytes + 1));
    }
  }
  zone.resize(guarded_bytes(plan_.bytes) - guard_bytes - plan_.bytes);
  backend_.read(working_, guard_bytes + plan_.bytes, zone);
  for (std::uint64_t i = 0; i < zone.size(); ++i) {
    const std::uint64_t offset_bytes = plan_.bytes + i;
    const bool in_last_word = offset_bytes < system::round_up(plan_.bytes, 4);
    if (zone[i] != byte_of(in_last_word ? *poison_word_ : guard_word_, offset_bytes)) {
      throw wrong_result(
          fmt::format("buffer '{}' of {} elements was written past its end, at index {}",
                      plan_.name, plan_.count, offset_bytes / plan_.element_bytes));
    }
  }
  if (in_place() && plan_.role == GB_ROLE_INPUT && digest(initial_, plan_.bytes) != input_digest_) {
    throw wrong_result(fmt::format("input buffer '{}' was overwritten", plan_.name));
  }
}

}  // namespace gpubench::measure
