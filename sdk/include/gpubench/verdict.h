/* Filling in a gb_verdict. Call gb_compare or gb_judge once for each element of the range.
 *
 * Numbers are classified by their bits, so the rules hold under -ffast-math too. */
#ifndef GPUBENCH_VERDICT_H
#define GPUBENCH_VERDICT_H

#include <gpubench/workload.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define GB_INFINITY_BITS UINT64_C(0x7ff0000000000000)

/* The empty assembly hides where the bits came from. A compiler that may assume finite numbers
 * would otherwise fold tests of them away. */
static inline uint64_t gb_double_bits(double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  __asm__("" : "+r"(bits));
  return bits;
}

/* These are ordered as magnitudes are, with NaN above infinity. */
static inline uint64_t gb_magnitude_bits(double value) {
  return gb_double_bits(value) & (UINT64_MAX >> 1U);
}

static inline bool gb_is_nan(double value) { return gb_magnitude_bits(value) > GB_INFINITY_BITS; }
static inline bool gb_is_finite(double value) {
  return gb_magnitude_bits(value) < GB_INFINITY_BITS;
}

/* A tolerance that is negative or NaN allows no error, and none allows an infinite one. */
static inline bool gb_is_tolerated(double error, double tolerance) {
  const uint64_t size = gb_magnitude_bits(error);
  const uint64_t most = gb_double_bits(tolerance);
  return size < GB_INFINITY_BITS && size <= (most <= GB_INFINITY_BITS ? most : 0);
}

/* Counts an element, whose `error` is finite and not negative. True if it is the first mismatch. */
static inline bool gb_record(gb_verdict* verdict, uint64_t index, double actual, double expected,
                             double error, bool passed) {
  ++verdict->checked;
  if (error > 0) {
    verdict->max_abs_error = error > verdict->max_abs_error ? error : verdict->max_abs_error;
    verdict->sum_rel_error += expected != 0 ? error / fabs(expected) : 0;
  }
  if (__builtin_expect(passed, 1) || verdict->mismatches++ != 0) {
    return false;
  }
  verdict->first_mismatch = index;
  verdict->expected = expected;
  verdict->actual = actual;
  return true;
}

/* For a rule of your own. Whatever the rule says, a NaN fails unless `expected` is one too. */
static inline void gb_judge(gb_verdict* verdict, uint64_t index, double actual, double expected,
                            bool passed) {
  if (__builtin_expect(gb_is_finite(actual) && gb_is_finite(expected), 1)) {
    gb_record(verdict, index, actual, expected, fabs(actual - expected), passed);
  } else {
    gb_record(verdict, index, actual, expected, 0,
              passed && (!gb_is_nan(actual) || gb_is_nan(expected)));
  }
}

/* A NaN or an infinity passes only where it is expected, and nothing else passes there. Doubles
 * round 64-bit integers: use gb_compare_u64 for those. */
static inline void gb_compare(gb_verdict* verdict, uint64_t index, double actual, double expected,
                              double tolerance) {
  if (gb_double_bits(actual) == gb_double_bits(expected)) {
    ++verdict->checked;
  } else if (__builtin_expect(gb_is_finite(actual) && gb_is_finite(expected), 1)) {
    const double error = fabs(actual - expected);
    gb_record(verdict, index, actual, expected, error, gb_is_tolerated(error, tolerance));
  } else {
    gb_record(verdict, index, actual, expected, 0, gb_is_nan(actual) && gb_is_nan(expected));
  }
}

/* Any signed or unsigned 64-bit integer. */
typedef struct gb_integer {
  uint64_t bits; /* in two's complement */
  bool negative;
} gb_integer;

static inline double gb_integer_value(gb_integer value) {
  return value.negative ? (double)(int64_t)value.bits : (double)value.bits;
}

/* Exact up to 2^53, and 0 only for equal values. */
static inline double gb_integer_distance(gb_integer a, gb_integer b) {
  if (a.negative != b.negative) {
    return fabs(gb_integer_value(a) - gb_integer_value(b));
  }
  return (double)(a.bits > b.bits ? a.bits - b.bits : b.bits - a.bits);
}

/* gb_judge for 64-bit integers. */
static inline void gb_judge_integer(gb_verdict* verdict, uint64_t index, gb_integer actual,
                                    gb_integer expected, bool passed) {
  if (passed && actual.bits == expected.bits && actual.negative == expected.negative) {
    ++verdict->checked;
  } else if (gb_record(verdict, index, gb_integer_value(actual), gb_integer_value(expected),
                       gb_integer_distance(actual, expected), passed) &&
             verdict->struct_size >= offsetof(gb_verdict, actual_bits) + sizeof(uint64_t)) {
    verdict->expected_bits = expected.bits;
    verdict->actual_bits = actual.bits;
  }
}

/* Only the same 64 bits pass. */
static inline void gb_compare_u64(gb_verdict* verdict, uint64_t index, uint64_t actual,
                                  uint64_t expected) {
  const gb_integer found = {actual, false};
  const gb_integer wanted = {expected, false};
  gb_judge_integer(verdict, index, found, wanted, actual == expected);
}

#endif
