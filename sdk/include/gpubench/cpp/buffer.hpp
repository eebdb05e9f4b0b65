// Handles to a plan's buffers, and the arguments made from them.
#pragma once

#include <gpubench/plan.h>
#include <gpubench/random.h>

#include <cmath>
#include <cstdint>
#include <gpubench/cpp/boundary.hpp>
#include <gpubench/cpp/element.hpp>
#include <span>
#include <type_traits>

namespace gpubench {

/// Part of a buffer, as an argument.
struct buffer_range {
  std::uint64_t buffer = 0;
  std::uint64_t offset_bytes = 0;
  std::uint64_t bytes = 0;
  std::uint64_t element_bytes = 1;
  std::uint64_t bytes_per_item = 0;

  /// Promises that each item uses only `elements` elements of its own, which it finds by gb_slot.
  /// The host can then split a dispatch whose buffers are too large to bind whole.
  [[nodiscard]] buffer_range per_item(std::uint64_t elements = 1) const {
    return {buffer, offset_bytes, bytes, element_bytes, elements * element_bytes};
  }
};

/// Where a buffer's data is while it is checked.
struct buffer_data {
  const void* initial = nullptr;
  const void* result = nullptr;
};

/// A cheap handle: capture it by value. Its data can be read in checks and in `finish`.
template <class T>
class buffer {
 public:
  buffer(std::uint64_t index, std::uint64_t count, const buffer_data* data)
      : index_(index), count_(count), data_(data) {}

  [[nodiscard]] std::uint64_t index() const { return index_; }
  [[nodiscard]] std::uint64_t size() const { return count_; }

  [[nodiscard]] buffer_range whole() const { return {index_, 0, 0, sizeof(T)}; }
  [[nodiscard]] buffer_range per_item(std::uint64_t elements = 1) const {
    return whole().per_item(elements);
  }
  [[nodiscard]] buffer_range range(std::uint64_t first, std::uint64_t count) const {
    if (count == 0) {
      throw std::invalid_argument("a buffer range needs at least one element");
    }
    return {index_, first * sizeof(T), count * sizeof(T), sizeof(T)};
  }

  /// An element of an input or in-out buffer, as it was filled.
  const T& operator[](std::uint64_t i) const { return initial().data()[i]; }
  [[nodiscard]] std::span<const T> initial() const {
    return readable(data_->initial,
                    "buffer[i] and initial() work only in checks, on input and in-out buffers; for "
                    "an output, use result()");
  }
  /// An output or in-out buffer after the run.
  [[nodiscard]] std::span<const T> result() const {
    return readable(data_->result, "result() works only in checks, on output and in-out buffers");
  }

 private:
  [[nodiscard]] std::span<const T> readable(const void* data, const char* rule) const {
    if (data == nullptr) [[unlikely]] {
      throw std::logic_error(rule);
    }
    return {static_cast<const T*>(data), count_};
  }

  std::uint64_t index_;
  std::uint64_t count_;
  const buffer_data* data_;
};

/// Dynamic group memory for an API's own source.
struct group_memory {
  std::uint64_t bytes;
};

/// One argument of a step: a buffer, a range of one, group memory, or any plain value.
class argument {
 public:
  // NOLINTBEGIN(google-explicit-constructor): arguments are written as a braced list
  argument(const buffer_range& range)
      : record_{0,           GB_ARGUMENT_BUFFER,   range.buffer, range.offset_bytes,
                range.bytes, range.bytes_per_item, nullptr} {}
  template <class T>
  argument(const buffer<T>& all) : argument(all.whole()) {}
  argument(group_memory memory)
      : record_{.kind = GB_ARGUMENT_GROUP_MEMORY, .bytes = memory.bytes} {}
  template <class T>
    requires(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>)
  argument(const T& value)
      : record_{.kind = GB_ARGUMENT_VALUE, .bytes = sizeof(T)},
        value_(sizeof(T)),
        value_type_(element_of<T>) {
    std::memcpy(value_.data(), &value, sizeof(T));
  }
  // NOLINTEND(google-explicit-constructor)

  /// Whether this is an integer for a floating value of its size, or the reverse. The host cannot
  /// tell, as it is given only the bytes.
  [[nodiscard]] bool misread_as(gb_element wanted) const {
    const auto is_word = [](gb_element type) { return type == GB_I32 || type == GB_U32; };
    return (wanted == GB_F32 && is_word(value_type_)) ||
           (is_word(wanted) && value_type_ == GB_F32) ||
           (wanted == GB_F64 && (value_type_ == GB_I64 || value_type_ == GB_U64));
  }

  /// Valid while this object lives.
  [[nodiscard]] gb_argument view() const {
    gb_argument record = sized(record_);
    record.value = value_.data();
    return record;
  }

 private:
  gb_argument record_;
  std::vector<std::byte> value_;
  gb_element value_type_ = GB_OPAQUE;
};

/// What a generator is given for one element: its index, and random bits of its own.
struct draw {
  std::uint64_t index;
  std::uint64_t bits;

  /// Uniform in [0, 1).
  [[nodiscard]] double unit() const { return gb_random_unit(bits); }
  /// Another, independent draw for the same element.
  [[nodiscard]] draw next() const { return {index, gb_random_mix(bits + 1)}; }
};

/// A generator of numbers that are uniform from `low` to `high`, both included.
template <class T>
auto uniform(T low, T high) {
  return [=](draw random) {
    const auto from = static_cast<double>(low);
    const double width = static_cast<double>(high) - from;
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(from + std::floor(random.unit() * (width + 1)));
    } else {
      return static_cast<T>(from + random.unit() * width);
    }
  };
}

/// A generator of 32 random bits.
inline constexpr auto random_word = [](draw random) {
  return static_cast<std::uint32_t>(random.bits);
};

}  // namespace gpubench
