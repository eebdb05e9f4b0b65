// vector_add through CUDA alone: a graph of a batch's launches, between two events.
#include <cuda.h>
#include <nvrtc.h>

#include <array>
#include <source_location>

#include "benchmarks/bare_loop.hpp"

namespace {

constexpr const char* source = R"(
__device__ void operator+=(float4& a, float4 b) { a.x += b.x; a.y += b.y; a.z += b.z; a.w += b.w; }
extern "C" __global__ void add(LANES* __restrict__ left, const LANES* __restrict__ right,
                               unsigned items) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items) { LANES sum = left[i]; sum += right[i]; left[i] = sum; }
})";

void must(int code, std::source_location call = std::source_location::current()) {
  if (code != 0) {
    throw std::runtime_error("error " + std::to_string(code) + " at line " +
                             std::to_string(call.line()));
  }
}

CUdevice open_device(unsigned ordinal) {
  must(cuInit(0));
  CUdevice device = 0;
  must(cuDeviceGet(&device, static_cast<int>(ordinal)));
  CUcontext context = nullptr;
  must(cuDevicePrimaryCtxRetain(&context, device));
  must(cuCtxSetCurrent(context));
  return device;
}

CUfunction build(CUdevice device, unsigned lanes) {
  int major = 0;
  int minor = 0;
  must(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
  must(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
  const std::string architecture = "-arch=sm_" + std::to_string(10 * major + minor);
  const std::array options{architecture.c_str(), lanes == 4 ? "-DLANES=float4" : "-DLANES=float"};
  nvrtcProgram program = nullptr;
  must(nvrtcCreateProgram(&program, source, "add.cu", 0, nullptr, nullptr));
  must(nvrtcCompileProgram(program, options.size(), options.data()));
  std::size_t bytes = 0;
  must(nvrtcGetCUBINSize(program, &bytes));
  std::vector<char> cubin(bytes);
  must(nvrtcGetCUBIN(program, cubin.data()));
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  must(cuModuleLoadData(&module, cubin.data()));
  must(cuModuleGetFunction(&function, module, "add"));
  return function;
}

CUgraphExec batch_of(const bare_job& job, CUfunction add, CUstream stream) {
  std::array<CUdeviceptr, 2> buffers{};
  const std::vector<float> data = job.data();
  for (CUdeviceptr& each : buffers) {
    must(cuMemAlloc(&each, job.bytes()));
    must(cuMemcpyHtoD(each, data.data(), job.bytes()));
  }
  unsigned items = job.items();
  std::array<void*, 3> parameters{&buffers[0], &buffers[1], &items};
  must(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  for (unsigned i = 0; i < job.batch; ++i) {
    must(cuLaunchKernel(add, job.groups(), 1, 1, job.group, 1, 1, 0, stream, parameters.data(),
                        nullptr));
  }
  CUgraph graph = nullptr;
  CUgraphExec batch = nullptr;
  must(cuStreamEndCapture(stream, &graph));
  must(cuGraphInstantiateWithFlags(&batch, graph, 0));
  return batch;
}

/// The process ends with it, so nothing is freed.
double measure(const bare_job& job) {
  CUfunction add = build(open_device(job.device), job.lanes);
  CUstream stream = nullptr;
  must(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  CUgraphExec batch = batch_of(job, add, stream);
  CUevent start = nullptr;
  CUevent end = nullptr;
  must(cuEventCreate(&start, CU_EVENT_DEFAULT));
  must(cuEventCreate(&end, CU_EVENT_DEFAULT));

  return job.median_ns([&] {
    must(cuGraphLaunch(batch, stream));  // keeps the device busy while the timed one is queued
    must(cuEventRecord(start, stream));
    must(cuGraphLaunch(batch, stream));
    must(cuEventRecord(end, stream));
    must(cuStreamSynchronize(stream));
    float span_ms = 0;
    must(cuEventElapsedTime(&span_ms, start, end));
    return 1e6 * span_ms;
  });
}

}  // namespace

int main(int count, char** words) { return bare_main(count, words, measure); }
