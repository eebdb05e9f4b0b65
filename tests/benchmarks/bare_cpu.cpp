#include "benchmarks/bare_cpu.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <memory>
#include <vector>

namespace gpubench::benchmark {
namespace {

[[gnu::noinline]] void add_scalar(float* left, const float* right, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    left[i] += right[i];
  }
}

#ifdef __x86_64__
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void add_wide(float* left, const float* right, std::size_t size) {
  using block [[gnu::vector_size(64), gnu::aligned(4)]] = float;
  const std::size_t whole = size / 16 * 16;
  for (std::size_t i = 0; i < whole; i += 16) {
    *reinterpret_cast<block*>(left + i) += *reinterpret_cast<const block*>(right + i);
  }
  for (std::size_t i = whole; i < size; ++i) {
    left[i] += right[i];
  }
}

std::unique_ptr<float, void (*)(void*)> filled(std::size_t size) {
  constexpr std::size_t huge_page = 2U << 20U;
  const std::size_t bytes = (size * sizeof(float) / huge_page + 1) * huge_page;
  auto* data = static_cast<float*>(std::aligned_alloc(huge_page, bytes));
  madvise(data, bytes, MADV_HUGEPAGE);
  std::generate_n(data, size, [] { return static_cast<float>(drand48()); });
  return {data, &std::free};
}

}  // namespace

double bare_vector_add_ns(std::size_t size, int threads, std::size_t passes_per_sample) {
  const auto left = filled(size);
  const auto right = filled(size);
  const std::size_t share = threads > 1 ? (size / threads + 63) / 64 * 64 : size;
  std::vector<double> samples_ns(41);
  for (double& sample : samples_ns) {
    const auto start = std::chrono::steady_clock::now();
    if (threads <= 1) {
      for (std::size_t pass = 0; pass < passes_per_sample; ++pass) {
        (threads == 0 ? add_scalar : add_wide)(left.get(), right.get(), size);
      }
    } else {
#pragma omp parallel num_threads(threads) proc_bind(spread)
      for (std::size_t pass = 0; pass < passes_per_sample; ++pass) {
#pragma omp for schedule(static)
        for (std::size_t first = 0; first < size; first += share) {
          add_wide(left.get() + first, right.get() + first, std::min(share, size - first));
        }
      }
    }
    sample =
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(samples_ns);
  return samples_ns[samples_ns.size() / 2] / static_cast<double>(passes_per_sample);
}

}  // namespace gpubench::benchmark
