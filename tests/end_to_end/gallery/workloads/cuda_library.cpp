// The driver is found at run time and the kernel is PTX, so that building needs no toolkit.
#include <dlfcn.h>

#include <array>
#include <stdexcept>
#include <string>

#include "library.hpp"

namespace gpubench::gallery {
namespace {

constexpr const char* hash_ptx = R"(
.version 7.0
.target sm_52
.address_size 64
.visible .entry hash(.param .u64 x, .param .u64 y, .param .u32 count, .param .u32 steps) {
  .reg .pred %done;
  .reg .u32 %i, %block, %width, %n, %left, %v, %high;
  .reg .u64 %offset, %address;
  .reg .f32 %answer;
  mov.u32 %i, %tid.x;
  mov.u32 %block, %ctaid.x;
  mov.u32 %width, %ntid.x;
  mad.lo.u32 %i, %block, %width, %i;
  ld.param.u32 %n, [count];
  setp.ge.u32 %done, %i, %n;
  @%done ret;
  mul.wide.u32 %offset, %i, 4;
  ld.param.u64 %address, [x];
  add.u64 %address, %address, %offset;
  ld.u32 %v, [%address];
  ld.param.u32 %left, [steps];
again:
  shr.u32 %high, %v, 15;
  xor.b32 %v, %v, %high;
  mad.lo.u32 %v, %v, 747796405, 1;
  sub.u32 %left, %left, 1;
  setp.eq.u32 %done, %left, 0;
  @!%done bra again;
  shr.u32 %v, %v, 8;
  cvt.rn.f32.u32 %answer, %v;
  mul.f32 %answer, %answer, 0f33800000;
  ld.param.u64 %address, [y];
  add.u64 %address, %address, %offset;
  st.f32 [%address], %answer;
  ret;
})";

constexpr unsigned non_blocking_stream = 1;
constexpr unsigned untimed_event = 2;
constexpr unsigned block_items = 64;

/// The arguments must have the sizes of the function's parameters. Returns its CUresult.
template <class... Arguments>
int try_driver(const char* name, Arguments... arguments) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* function = driver != nullptr ? dlsym(driver, name) : nullptr;
  constexpr int not_found = 500;
  return function != nullptr ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...)
                             : not_found;
}

template <class... Arguments>
void call_driver(const char* name, Arguments... arguments) {
  if (const int status = try_driver(name, arguments...); status != 0) {
    throw std::runtime_error(std::string(name) + " gave CUDA error " + std::to_string(status));
  }
}

struct driver_release {
  const char* function;
  void operator()(void* handle) const { try_driver(function, handle); }
};
using driver_owned = std::unique_ptr<void, driver_release>;

template <class... Arguments>
driver_owned driver_created(const char* release, const char* create, Arguments... arguments) {
  void* handle = nullptr;
  call_driver(create, &handle, arguments...);
  return {handle, {release}};
}

class cuda_library : public library {
 public:
  cuda_library() { call_driver("cuModuleGetFunction", &function_, module_.get(), "hash"); }
  ~cuda_library() override { try_driver("cuCtxSynchronize"); }

  void* own_queue() override { return stream_.get(); }

  void launch(void* queue, const gb_native_call& handles, std::uint32_t steps) override {
    void* x = handles.buffers[0];
    void* y = handles.buffers[1];
    auto count = static_cast<unsigned>(handles.buffer_bytes[0] / sizeof(std::uint32_t));
    std::array<void*, 4> parameters{&x, &y, &count, &steps};
    call_driver("cuLaunchKernel", function_, (count + block_items - 1) / block_items, 1U, 1U,
                block_items, 1U, 1U, 0U, queue, parameters.data(), static_cast<void**>(nullptr));
  }

  void order(void* earlier, void* later) override {
    call_driver("cuEventRecord", event_.get(), earlier);
    call_driver("cuStreamWaitEvent", later, event_.get(), 0U);
  }

  void wait(void* queue) override { call_driver("cuStreamSynchronize", queue); }

 private:
  driver_owned module_ = driver_created("cuModuleUnload", "cuModuleLoadData", hash_ptx);
  driver_owned stream_ =
      driver_created("cuStreamDestroy_v2", "cuStreamCreate", non_blocking_stream);
  driver_owned event_ = driver_created("cuEventDestroy_v2", "cuEventCreate", untimed_event);
  void* function_ = nullptr;
};

}  // namespace

std::unique_ptr<library> open_cuda_library() { return std::make_unique<cuda_library>(); }

}  // namespace gpubench::gallery
