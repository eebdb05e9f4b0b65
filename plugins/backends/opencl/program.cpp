#include "program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <gpubench/cpp/limits.hpp>

#include "buffer.hpp"
#include "devices.hpp"
#include "prelude.cl.h"
#include "queries.hpp"

namespace gpubench::opencl {
namespace {

using c_like::form_kind;

cl::Program from_text(const connection& link, const std::string& text) {
  return create<cl::Program>("loading kernel text", link.context, text, /*build=*/false);
}

std::string text_of(const compilation& request) {
  return c_like::translation_unit(request, c_like::with_line_mark(prelude_cl));
}

void check_build(cl_int code, const cl::Program& program, const connection& link,
                 const compilation& request) {
  if (code != CL_SUCCESS) {
    throw c_like::compile_failure(
        request.kernel.name, error_name(code),
        c_like::translate_log(text_of(request),
                              program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(link.device)));
  }
}

/// Only separate compilation takes headers from memory.
cl::Program build_with_headers(const connection& link, const compilation& request,
                               const cl::Program& source, const std::string& options) {
  std::vector<cl::Program> headers;
  std::vector<cl_program> handles;
  std::vector<const char*> names;
  std::string all_text;
  for (const gb_source& each : request.headers) {
    handles.push_back(headers.emplace_back(from_text(link, each.text))());
    names.push_back(each.name);
    all_text += each.text;
  }
  // A driver's cache may look only at the main file and the options, and miss an edited header.
  const std::string keyed =
      fmt::format("{} -DGB_HEADER_HASH={}", options, std::hash<std::string>{}(all_text));
  check_build(clCompileProgram(source(), 1, &link.device(), keyed.c_str(),
                               static_cast<cl_uint>(handles.size()), handles.data(), names.data(),
                               nullptr, nullptr),
              source, link, request);
  cl_int code = CL_SUCCESS;
  cl::Program linked(
      clLinkProgram(link.context(), 1, &link.device(), "", 1, &source(), nullptr, nullptr, &code));
  check_build(code, linked() != nullptr ? linked : source, link, request);
  return linked;
}

cl::Program build(const connection& link, const compilation& request) {
  const bool own = c_like::kind_of(request) == form_kind::own;
  std::string options = request.form.options != nullptr ? request.form.options : "";
  if ((request.kernel.flags & GB_KERNEL_FAST_MATH) != 0) {
    options += " -cl-fast-relaxed-math";
  }
  if (!own) {
    options += fmt::format(" -w -DGB_ON_PROCESSOR={:d}", is_cpu(link.device));
  }
  if (!own && driver_of(link.device) == driver::pocl) {
    // Version 6 leaves a kernel's arrays out of the group memory that it reports, and then aborts.
    options +=
        fmt::format(" -DGB_GROUP_MEMORY_BYTES={}", link.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
  }
  if (driver_of(link.device) == driver::oclgrind) {
    // Inlining a function with such a parameter leaves an intrinsic that it does not know.
    options += " -Drestrict=";
  }
  cl::Program source = from_text(link, text_of(request));
  if (own && !request.headers.empty()) {
    return build_with_headers(link, request, source, options);
  }
  check_build(source.build(link.device, options.c_str()), source, link, request);
  return source;
}

cl_int set_argument(cl::Kernel& kernel, cl_uint slot, const gb_binding& binding) {
  if (binding.kind == GB_ARGUMENT_BUFFER) {
    return kernel.setArg(slot, buffer::range_of(binding));
  }
  return kernel.setArg(slot, binding.bytes,
                       binding.kind == GB_ARGUMENT_VALUE ? binding.value : nullptr);
}

}  // namespace

built_program::built_program(const connection& link, const compilation& request)
    : device_(link.device),
      name_(request.kernel.name),
      entry_(c_like::entry_name(request)),
      form_(c_like::kind_of(request)),
      program_(build(link, request)) {
  const cl::Kernel kernel = new_kernel();
  check_group_memory(kernel);
  check_group(kernel, request.group);
}

cl::Kernel built_program::new_kernel() const {
  return create<cl::Kernel>(fmt::format("finding the function '{}' of kernel '{}'", entry_, name_),
                            program_, entry_.c_str());
}

void built_program::check_group(const cl::Kernel& kernel,
                                std::span<const std::uint32_t, 3> group) const {
  const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device_);
  if (form_ == form_kind::own && required[0] != 0 && group[0] != 0 &&
      !std::ranges::equal(required, group)) {
    throw std::invalid_argument(
        fmt::format("kernel '{}' has a reqd_work_group_size of {}, but its step's group is {}",
                    name_, fmt::join(required, "x"), fmt::join(group, "x")));
  }
  const std::size_t items = std::size_t{group[0]} * group[1] * group[2];
  const std::size_t most_items = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_);
  // NVIDIA gives 256 for kernels that run 1024, and early rusticl 32 for all. A launch must tell.
  const driver kind = driver_of(device_);
  const bool understated = kind == driver::nvidia || (kind == driver::rusticl && most_items == 32);
  if (exceeds_limit(items, most_items) && !understated) {
    throw unsupported(fmt::format("kernel '{}' runs in groups of at most {} items, not {}", name_,
                                  most_items, items));
  }
}

void built_program::check_group_memory(const cl::Kernel& kernel) const {
  const cl_ulong needed_bytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_);
  const cl_ulong limit_bytes = device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  // NVIDIA overstates the need by up to an array's alignment, and runs such a kernel all the same.
  const cl_ulong doubt_bytes = is_cpu(device_) ? 0 : 32;
  if (needed_bytes > limit_bytes + doubt_bytes) {
    throw c_like::too_much_group_memory(name_, needed_bytes, limit_bytes);
  }
}

launch built_program::bind(const command& dispatch) const {
  launch bound{.kernel = new_kernel(), .dimensions = 1};
  const std::vector<std::uint32_t> piece = c_like::piece_arguments(form_, dispatch);
  c_like::check_argument_count(name_, bound.kernel.getInfo<CL_KERNEL_NUM_ARGS>() - piece.size(),
                               dispatch.arguments.size());
  cl_uint slot = 0;
  for (const gb_binding& each : dispatch.arguments) {
    check(set_argument(bound.kernel, slot, each),
          fmt::format("passing argument {} ({} bytes) to kernel '{}'", slot, each.bytes, name_));
    ++slot;
  }
  for (const std::uint32_t each : piece) {
    check(bound.kernel.setArg(slot++, each), "passing a kernel its range");
  }
  check_group_memory(bound.kernel);

  for (cl_uint axis = 0; axis < 3; ++axis) {
    const std::uint64_t multiple = std::max(dispatch.group[axis], 1U);
    bound.group[axis] = dispatch.group[axis];
    bound.range[axis] = ceil_div(dispatch.items[axis], multiple) * multiple;
    bound.dimensions = bound.range[axis] > 1 ? axis + 1 : bound.dimensions;
  }
  if (form_ == form_kind::item && dispatch.group[0] == 0) {
    const std::uint64_t granule = range_granule_items / (bound.dimensions == 1 ? 1 : 8);
    bound.range[0] = ceil_div(bound.range[0], granule) * granule;
  }
  return bound;
}

}  // namespace gpubench::opencl
