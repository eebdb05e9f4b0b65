// Times a library call on the processor: a matrix times a vector, by OpenBLAS.
#include <cblas.h>

#include <cfloat>
#include <gpubench/workload.hpp>

namespace gb = gpubench;

static void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  if (n > std::numeric_limits<blasint>::max()) {
    throw gb::unsupported("OpenBLAS cannot index " + std::to_string(n) + " rows");
  }
  const auto matrix = p.input<float>("matrix", n * n, gb::uniform(-1.0F, 1.0F));
  const auto x = p.input<float>("x", n, gb::uniform(-1.0F, 1.0F));
  const auto y = p.output<float>("y", n);

  // On the processor, a buffer's handle is its address.
  const auto use_threads = [](const gb_native_call& handles) {
    openblas_set_num_threads(static_cast<int>(handles.thread_count));
  };
  const auto multiply = [rows = static_cast<blasint>(n)](const gb_native_call& handles) {
    const auto floats = [&](int slot) { return static_cast<float*>(handles.buffers[slot]); };
    // With beta = 0, some releases still multiply y's old content, which may be NaN.
    std::fill_n(floats(2), rows, 0.0F);
    cblas_sgemv(CblasRowMajor, CblasNoTrans, rows, rows, 1, floats(0), rows, floats(1), 1, 1,
                floats(2), 1);
  };
  p.native(GB_NATIVE_CPU, {matrix, x, y}, {.prepare = use_threads, .call = multiply});
  p.work({.items = n, .bytes = sizeof(float) * n * (n + 2), .flops = 2 * n * n});

  p.expect(y, [=](std::uint64_t row) {
    double sum = 0;
    double magnitude = 0;
    for (std::uint64_t k = 0; k < n; ++k) {
      const double term = double{matrix[row * n + k]} * x[k];
      sum += term;
      magnitude += std::abs(term);
    }
    // Terms of random sign keep the partial sums small, so a few roundings of their total will do.
    return gb::within(sum, 12 * FLT_EPSILON * magnitude);
  });
}

GB_EXPORT_WORKLOADS({
    .name = "openblas_sgemv",
    .description = "y = A x by OpenBLAS, in f32",
    .size_unit = "rows",
    .sizes = {256, 4096},
    .variants = {{"baseline", "cblas_sgemv", {GB_NATIVE_CPU}}},
    .plan = plan,
})
