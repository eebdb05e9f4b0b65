// Times a library call on a CUDA stream: a matrix product, by cuBLAS.
#include <cublas_v2.h>

#include <cfloat>
#include <gpubench/workload.hpp>

namespace gb = gpubench;

static void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
  }
}

/// The steps of a case hold it, so it ends with the case.
struct library {
  std::unique_ptr<cublasContext, decltype(&cublasDestroy)> handle{nullptr, &cublasDestroy};

  void prepare(const gb_native_call& handles) {
    if (!handle) {
      cublasHandle_t created = nullptr;
      check(cublasCreate(&created));
      handle.reset(created);
    }
    check(cublasSetStream(handle.get(), static_cast<cudaStream_t>(handles.queue)));
    // With a workspace of its own, cuBLAS allocates nothing while its calls are captured.
    check(cublasSetWorkspace(handle.get(), handles.buffers[3], handles.buffer_bytes[3]));
  }

  void multiply(const gb_native_call& handles, int n) const {
    const auto floats = [&](int slot) { return static_cast<float*>(handles.buffers[slot]); };
    const float one = 1;
    const float zero = 0;
    check(cublasSgemm(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, floats(1), n,
                      floats(0), n, &zero, floats(2), n));
  }
};

static void plan(gb::planner& p) {
  const std::uint64_t n = p.size();
  constexpr std::uint64_t most_rows = 8192;
  if (n > most_rows) {
    throw gb::unsupported("the plain reference is too slow above " + std::to_string(most_rows));
  }
  const auto a = p.input<float>("a", n * n, gb::uniform(-1.0F, 1.0F));
  const auto b = p.input<float>("b", n * n, gb::uniform(-1.0F, 1.0F));
  const auto c = p.output<float>("c", n * n);
  const auto workspace = p.scratch<std::uint8_t>("workspace", 32 << 20);

  // A call that only adds work to the stream is captured in a graph, which hides its host time.
  const auto blas = std::make_shared<library>();
  p.native(GB_NATIVE_CUDA, {a, b, c, workspace},
           {.prepare = [=](const gb_native_call& on) { blas->prepare(on); },
            .call = [=](const gb_native_call& on) { blas->multiply(on, static_cast<int>(n)); },
            .enqueue_only = true});
  p.work({.items = n * n, .bytes = 3 * sizeof(float) * n * n, .flops = 2 * n * n * n});

  p.expect(c, [=](std::uint64_t i) {
    const float* row = &a[i / n * n];
    const float* column = &b[i % n * n];
    double sum = 0;
    double magnitude = 0;
    for (std::uint64_t k = 0; k < n; ++k) {
      const double term = double{row[k]} * column[k];
      sum += term;
      magnitude += std::abs(term);
    }
    // Terms of random sign keep the partial sums small, so a few roundings of their total will do.
    return gb::within(sum, 12 * FLT_EPSILON * magnitude);
  });
}

GB_EXPORT_WORKLOADS({
    .name = "cublas_sgemm",
    .description = "C = A transpose(B) by cuBLAS, row-major, in f32",
    .size_unit = "rows",
    .sizes = {256, 2048},
    .variants = {{"baseline", "cublasSgemm", {GB_NATIVE_CUDA}}},
    .plan = plan,
})
