// left[i] += right[i] in a plain timed loop, with none of the harness's code.
#pragma once

#include <cstddef>

namespace gpubench::benchmark {

/// The median time of one pass, in nanoseconds. With 0 threads it is scalar code; otherwise it is
/// the widest SIMD on that many OpenMP threads.
double bare_vector_add_ns(std::size_t size, int threads, std::size_t passes_per_sample);

}  // namespace gpubench::benchmark
