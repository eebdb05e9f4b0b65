// Kernels in OpenCL C and CUDA, and native steps: some used rightly, and some as people get them
// wrong. Each variant that runs must leave `passes * repeats * 7` more in every element.
#include <array>
#include <gpubench/workload.hpp>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace {

namespace gb = gpubench;

gb_source file(const char* name, const char* text) { return gb::sized(gb_source{0, name, text}); }

/// The OpenCL text tests no bound, so it needs an exact range. The 7 comes from a header, a
/// constant and an option together.
gb::kernel add_seven(const char* header) {
  const std::vector headers{file("step.h", header)};
  gb::kernel code("add_seven");
  code.source(GB_FORM_OPENCL, file("add.cl", R"(#include "step.h"
kernel void add(global int* v, int n) { v[get_global_id(0)] += STEP; })"),
              "add", headers, "-DFROM_OPTION=2");
  code.source(GB_FORM_CUDA, file("add.cu", R"(#include "step.h"
namespace mine {
template <class T> __global__ void add(T* v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] += STEP;
}
})"),
              "mine::add<int>", headers, "-DFROM_OPTION=2 --std=c++17");
  return code.constant("FROM_CONSTANT", 4);
}

gb::kernel portable(const char* form, const char* text) {
  static const std::array parameters{
      gb::sized(gb_parameter{0, GB_PARAMETER_INOUT, "v", GB_I32, 1}),
      gb::sized(gb_parameter{0, GB_PARAMETER_SHARED, "all", GB_I32, 1, "LENGTH"})};
  const auto signature = gb::sized(gb_kernel{0, 0, "portable", parameters.data(), 2});
  return gb::kernel(&signature).source(form, file("mine.gbk", text), "");
}

/// It waits for the queue, which would never end if the backend held the queue back.
void add_seven_on_host(const gb_native_call& handles) {
  auto* queue = static_cast<cl_command_queue>(handles.queue);
  auto* memory = static_cast<cl_mem>(handles.buffers[0]);
  std::size_t bytes = 0;
  clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  if (bytes != handles.buffer_bytes[0]) {
    throw std::runtime_error("the handle does not cover exactly the argument");
  }
  std::vector<int> values(bytes / sizeof(int));
  clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr);
  for (int& each : values) {
    each += 7;
  }
  clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr);
}

gb::step& add_step(gb::planner& p, gb::buffer<int> v) {
  const std::string_view variant = p.variant();
  const auto n = static_cast<int>(p.size());
  const gb::kernel good = add_seven("#define STEP (1 + FROM_OPTION + FROM_CONSTANT)");
  if (variant == "bad_header") {
    return p.dispatch(add_seven("#define STEP 7\n\nnot_a_type oops;"), n, {v, n});
  }
  if (variant == "bad_text") {
    return p.dispatch(
        portable(GB_FORM_ITEM, "GB_INOUT(int, v)\nGB_ITEM_KERNEL {\n  v[gb_slot] = oops;\n}"), n,
        {v});
  }
  if (variant == "all_group_memory") {
    gb::kernel code = portable(GB_FORM_GROUP, R"(GB_GROUP_KERNEL {
  for (int i = gb_local; i < LENGTH; i += GB_GROUP_X) all[i] = i;
  gb_barrier();
  if (gb_item < ITEMS) v[gb_slot] += all[LENGTH - 1 - gb_local] + all[gb_local] + 8 - LENGTH;
})");
    const auto length = static_cast<std::int64_t>(p.device().max_group_memory_bytes / sizeof(int));
    return p.dispatch(code.constant("LENGTH", length).constant("ITEMS", n), n, {v}).group(64);
  }
  if (variant == "few_arguments") {
    return p.dispatch(good, n, {v});
  }
  if (variant == "wide_argument") {
    return p.dispatch(good, n, {v, p.size()});
  }
  if (variant == "other_group") {
    const char* text =
        "kernel __attribute__((reqd_work_group_size(8, 1, 1))) void f(global int* v) {}";
    return p.dispatch(gb::kernel("eights").source(GB_FORM_OPENCL, file("f.cl", text), "f"), n, {v})
        .group(16);
  }
  if (variant == "far_store") {
    return p.dispatch(
        portable(GB_FORM_ITEM, "GB_INOUT(int, v)\nGB_ITEM_KERNEL { v[1ul << 44] = 1; }"), n, {v});
  }
  if (variant == "waiting_call") {
    return p.native(GB_NATIVE_OPENCL, {v}, {.call = add_seven_on_host});
  }
  if (variant == "failing_call") {
    const auto refuse = [](const gb_native_call&) { throw std::runtime_error("library says no"); };
    return p.native(p.can_run(GB_NATIVE_CUDA) ? GB_NATIVE_CUDA : GB_NATIVE_OPENCL, {v},
                    {.call = refuse, .enqueue_only = true});
  }
  return p.dispatch(good, n, {v, n});
}

void plan(gb::planner& p) {
  const auto v = p.inout<int>("v", p.size(), gb::uniform(-1000, 1000));
  const std::uint64_t repeats = p.params().integer("repeats");
  add_step(p, v).repeat(repeats);
  p.work({.items = p.size()});
  p.expect(v, [=, &p](std::uint64_t i) {
    return gb::exactly(v[i] + static_cast<double>(7 * repeats * p.passes()));
  });
}

const std::vector<const char*> either{GB_FORM_OPENCL, GB_FORM_CUDA};

}  // namespace

GB_EXPORT_WORKLOADS({
    .name = "own_source",
    .sizes = {1009},
    .variants = {{"good", "", either},
                 {"all_group_memory", "", either},
                 {"bad_header", "", either},
                 {"bad_text", "", either},
                 {"few_arguments", "", either},
                 {"wide_argument", "", either},
                 {"other_group", "", {GB_FORM_OPENCL}},
                 {"far_store", "", either},
                 {"failing_call", "", either},
                 {"waiting_call", "", {GB_NATIVE_OPENCL}}},
    .parameters = {gb::integer_option("repeats", "of the step", 1, 1, 1e6)},
    .plan = plan,
})
