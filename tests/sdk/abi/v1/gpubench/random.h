/* A counter-based generator: any element follows from the seed, a stream and its index. */
#ifndef GPUBENCH_RANDOM_H
#define GPUBENCH_RANDOM_H

#include <stdint.h>

/* The SplitMix64 output function. */
static inline uint64_t gb_random_mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27U)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31U);
}

/* 64 random bits. Give each buffer a stream of its own. */
static inline uint64_t gb_random_bits(uint64_t seed, uint64_t stream, uint64_t index) {
  const uint64_t step = UINT64_C(0x9e3779b97f4a7c15);
  const uint64_t key = gb_random_mix(gb_random_mix(seed + step) + stream);
  return gb_random_mix(key + index * step);
}

/* Maps random bits to [0, 1). */
static inline double gb_random_unit(uint64_t bits) {
  return (double)(int64_t)(bits >> 11U) * 0x1p-53;
}

#endif
