// Ordinary memory, straight from the kernel: page-aligned, untouched, and returned when freed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace gpubench::system {

constexpr std::uint64_t page_bytes = 4096;

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

/// An access just outside it faults, instead of landing in other data.
class mapped_memory {
 public:
  mapped_memory() = default;
  /// Throws `unsupported` if the kernel refuses.
  explicit mapped_memory(std::uint64_t bytes);

  /// How much can be used without a fault, when `bytes` were asked for.
  static std::uint64_t usable_bytes(std::uint64_t bytes);

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  std::shared_ptr<void> mapping_;
  std::byte* data_ = nullptr;
};

}  // namespace gpubench::system
