// vector_add through OpenCL alone: from the start of a batch's first launch to the end of its last.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "benchmarks/bare_loop.hpp"

namespace {

constexpr const char* source = R"(
kernel void add(global LANES* restrict left, global const LANES* restrict right, uint items) {
  const uint i = get_global_id(0);
  if (i < items) left[i] += right[i];
})";

std::vector<cl::Device> all_devices() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> all;
  for (std::vector<cl::Device> some; const cl::Platform& each : platforms) {
    each.getDevices(CL_DEVICE_TYPE_ALL, &some);
    all.insert(all.end(), some.begin(), some.end());
    some.clear();
  }
  return all;
}

double measure(const bare_job& job) {
  const cl::Device device = all_devices().at(job.device);
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  const cl::Program program(context, source);
  program.build(job.lanes == 4 ? "-DLANES=float4" : "-DLANES=float");

  std::vector<float> data = job.data();
  const cl::Buffer left(context, CL_MEM_COPY_HOST_PTR, job.bytes(), data.data());
  const cl::Buffer right(context, CL_MEM_COPY_HOST_PTR, job.bytes(), data.data());
  cl::Kernel kernel(program, "add");
  kernel.setArg(0, left);
  kernel.setArg(1, right);
  kernel.setArg(2, job.items());

  return job.median_ns([&] {
    cl::Event first;
    cl::Event last;
    for (unsigned i = 0; i < job.batch; ++i) {
      cl::Event* event = i == 0 ? &first : i + 1 == job.batch ? &last : nullptr;
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, std::size_t{job.groups()} * job.group,
                                 job.group, nullptr, event);
    }
    queue.finish();
    return static_cast<double>(
        (job.batch == 1 ? first : last).getProfilingInfo<CL_PROFILING_COMMAND_END>() -
        first.getProfilingInfo<CL_PROFILING_COMMAND_START>());
  });
}

}  // namespace

int main(int count, char** words) { return bare_main(count, words, measure); }
