#include "hash_loop.hpp"

namespace gpubench::gallery {

std::uint32_t scrambled(std::uint32_t word, std::uint32_t steps) {
  while (steps-- > 0) {
    word = (word ^ (word >> 15U)) * 747796405U + 1;
  }
  return word;
}

float hash_of(std::uint32_t word, std::uint32_t steps) {
  return static_cast<float>(scrambled(word, steps) >> 8U) * 0x1p-24F;
}

}  // namespace gpubench::gallery
