// A random order of nodes that takes no memory and can be read from either side.
#pragma once

#include <gpubench/random.h>

#include <bit>
#include <cstdint>

namespace memory_latency {

/// A Feistel network over the next power of four, applied until its value is a node again.
class random_cycle {
 public:
  random_cycle(std::uint64_t nodes, std::uint64_t seed)
      : nodes_(nodes), key_(gb_random_mix(seed)), half_bits_((std::bit_width(nodes - 1) + 1) / 2) {}

  /// It wraps round, so any position is valid.
  [[nodiscard]] std::uint64_t node_at(std::uint64_t position) const {
    return permute(position % nodes_, direction::forward);
  }
  [[nodiscard]] std::uint64_t position_of(std::uint64_t node) const {
    return permute(node, direction::inverse);
  }

 private:
  enum class direction { forward, inverse };

  /// Each round undoes itself, so the rounds in reverse give the inverse.
  [[nodiscard]] std::uint64_t permute(std::uint64_t value, direction way) const {
    constexpr std::uint64_t rounds = 4;  // Luby and Rackoff's count for a random permutation
    const std::uint64_t mask = (std::uint64_t{1} << half_bits_) - 1;
    do {
      for (std::uint64_t i = 0; i < rounds; ++i) {
        const std::uint64_t round = way == direction::inverse ? rounds - 1 - i : i;
        const std::uint64_t changed = round % 2 * half_bits_;
        const std::uint64_t other = (value >> (half_bits_ - changed)) & mask;
        value ^= (gb_random_mix(key_ + other * rounds + round) & mask) << changed;
      }
    } while (value >= nodes_);
    return value;
  }

  std::uint64_t nodes_;
  std::uint64_t key_;
  std::uint64_t half_bits_;
};

}  // namespace memory_latency
