#include "program.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/limits.hpp>

#include "buffer.hpp"

namespace gpubench::cuda {

loaded_kernel::loaded_kernel(const binary& compiled)
    : module(create("loading a kernel", driver().cuModuleUnload, driver().cuModuleLoadData,
                    compiled.cubin.data())) {
  check(driver().cuModuleGetFunction(&function, module.get(), compiled.entry.c_str()),
        fmt::format("finding the function '{}'", compiled.entry));
}

built_program::built_program(const compilation& request, int architecture,
                             std::uint64_t max_group_memory_bytes)
    : name_(request.kernel.name),
      form_(c_like::kind_of(request)),
      kernel_(compile(request, architecture)),
      max_group_memory_bytes_(max_group_memory_bytes) {
  const std::uint32_t registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS);
  const std::uint32_t most_items = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  if (const std::uint32_t items = request.group[0] * request.group[1] * request.group[2];
      items > most_items) {
    throw unsupported(
        fmt::format("kernel '{}', with {} registers, runs in groups of at most {} items, not {}",
                    name_, registers, most_items, items));
  }
  note = fmt::format("{} registers", registers);
  if (form_ == c_like::form_kind::group) {
    constexpr std::string_view doing = "reading the size of a kernel's shared arrays";
    CUdeviceptr address = 0;
    check(driver().cuModuleGetGlobal(&address, nullptr, kernel_.module.get(), "gb_pool_bytes"),
          doing);
    check(driver().cuMemcpyDtoH(&pool_bytes_, address, sizeof pool_bytes_), doing);
    allow_shared(pool_bytes_);
  }
}

void built_program::allow_shared(std::uint64_t bytes) const {
  const std::uint64_t needed_bytes = bytes + attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  if (needed_bytes > max_group_memory_bytes_) {
    throw c_like::too_much_group_memory(name_, needed_bytes, max_group_memory_bytes_);
  }
  constexpr auto allowance = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  if (bytes > attribute(allowance)) {
    check(driver().cuFuncSetAttribute(kernel_.function, allowance, static_cast<int>(bytes)),
          "opting in to more shared memory");
  }
}

std::uint32_t built_program::attribute(CUfunction_attribute which) const {
  int value = 0;
  check(driver().cuFuncGetAttribute(&value, which, kernel_.function), "querying a kernel");
  return static_cast<std::uint32_t>(value);
}

launch::launch(const command& dispatch) {
  const auto& code = object_of<built_program>(dispatch.program);
  function_ = code.kernel_.function;
  shared_bytes_ = code.pool_bytes_;
  for (const gb_binding& each : dispatch.arguments) {
    if (each.kind == GB_ARGUMENT_BUFFER) {
      const CUdeviceptr address = address_of(each);
      add_parameter(&address, sizeof address);
    } else if (each.kind == GB_ARGUMENT_VALUE) {
      add_parameter(each.value, each.bytes);
    } else {
      shared_bytes_ += each.bytes;
    }
  }
  const std::vector<std::uint32_t> piece = c_like::piece_arguments(code.form_, dispatch);
  for (const std::uint32_t each : piece) {
    add_parameter(&each, sizeof each);
  }
  check_parameters(code.name_, piece.size());
  code.allow_shared(shared_bytes_);

  std::ranges::copy(dispatch.group, block_.begin());
  if (block_[0] == 0) {
    constexpr std::uint64_t warp = 32;
    const auto width = static_cast<std::uint32_t>(ceil_div(dispatch.items[0], warp) * warp);
    block_ = {std::min({width, default_block_items,
                        code.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)}),
              1, 1};
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    grid_[axis] = static_cast<std::uint32_t>(ceil_div(dispatch.items[axis], block_[axis]));
  }
}

void launch::add_parameter(const void* value, std::size_t bytes) {
  const auto* first = static_cast<const std::byte*>(value);
  parameters_.push_back(values_.emplace_back(first, first + bytes).data());
}

/// The driver reads what the kernel declares, whatever it is given. Before 12.4 it cannot be asked.
void launch::check_parameters(std::string_view kernel, std::size_t piece_count) const {
  if (driver().cuFuncGetParamInfo == nullptr) {
    return;
  }
  std::vector<std::size_t> sizes;
  for (std::size_t offset = 0, bytes = 0;
       driver().cuFuncGetParamInfo(function_, sizes.size(), &offset, &bytes) == CUDA_SUCCESS;) {
    sizes.push_back(bytes);
  }
  c_like::check_argument_count(kernel, sizes.size() - piece_count, values_.size() - piece_count);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] != values_[i].size()) {
      throw std::invalid_argument(
          fmt::format("parameter {} of kernel '{}' takes {} bytes, but its step passes {}", i,
                      kernel, sizes[i], values_[i].size()));
    }
  }
}

void launch::enqueue(CUstream stream) {
  check(driver().cuLaunchKernel(function_, grid_[0], grid_[1], grid_[2], block_[0], block_[1],
                                block_[2], static_cast<unsigned>(shared_bytes_), stream,
                                parameters_.data(), nullptr),
        "launching a kernel");
}

}  // namespace gpubench::cuda
