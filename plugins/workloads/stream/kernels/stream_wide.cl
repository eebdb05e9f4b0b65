// STREAM for OpenCL on a processor, with what portable text lacks: vectors of a cache line or more,
// and stores that bypass the cache. An invocation takes BLOCK elements; ELEMENT16 is their vector.
#include "stream_operations.gbk"

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if BYPASS_CACHE && defined(__clang__)
#define STORE(value, place) __builtin_nontemporal_store(value, place)
#else
#define STORE(value, place) (*(place) = (value))
#endif
#define WIDE(array) ((__global ELEMENT16*)(array))

__kernel void stream_map(__global const ELEMENT* a, __global const ELEMENT* b,
                         __global ELEMENT* result, ELEMENT factor, uint count) {
  const size_t begin = get_global_id(0) * BLOCK;
  const size_t end = min(begin + BLOCK, (size_t)count);
  for (size_t i = begin / 16; i < end / 16; ++i) {
    STORE(COMBINE(WIDE(a)[i], WIDE(b)[i]), WIDE(result) + i);
  }
  for (size_t i = end / 16 * 16; i < end; ++i) {
    result[i] = COMBINE(a[i], b[i]);
  }
}

__kernel void stream_sum(__global const ELEMENT* a, __global const ELEMENT* b,
                         __global ELEMENT* sums, uint count) {
  const size_t begin = get_global_id(0) * BLOCK;
  const size_t end = min(begin + BLOCK, (size_t)count);
  ELEMENT16 lanes = 0;
  for (size_t i = begin / 16; i < end / 16; ++i) {
    lanes += TERM(WIDE(a)[i], WIDE(b)[i]);
  }
  lanes.lo += lanes.hi;
  lanes.lo.lo += lanes.lo.hi;
  ELEMENT sum = lanes.s0 + lanes.s1 + lanes.s2 + lanes.s3;
  for (size_t i = end / 16 * 16; i < end; ++i) {
    sum += TERM(a[i], b[i]);
  }
  sums[get_global_id(0)] = sum;
}
