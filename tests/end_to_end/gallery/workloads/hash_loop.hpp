// The work that entries are timed on, as the CPU does it: kernels/scramble.gbk written apart.
#pragma once

#include <cstdint>

namespace gpubench::gallery {

std::uint32_t scrambled(std::uint32_t word, std::uint32_t steps);

/// In [0, 1), and the same on every device.
float hash_of(std::uint32_t word, std::uint32_t steps);

}  // namespace gpubench::gallery
