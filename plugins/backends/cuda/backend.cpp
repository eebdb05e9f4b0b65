// The cuda backend: its declaration, and a session's transfers.
#include <gpubench/ext/device_idle.h>

#include "batch.hpp"
#include "devices.hpp"

namespace gpubench::cuda {
namespace {

CUdeviceptr address_in(memory& allocated, std::uint64_t offset_bytes) {
  return static_cast<buffer&>(allocated).device_address() + offset_bytes;
}

class cuda_session : public session {
 public:
  explicit cuda_session(CUdevice device)
      : link_{device, architecture_of(device)}, description_(cuda::describe(device)) {
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    check(driver().cuMemGetInfo(&free_bytes, &total_bytes), "querying free memory");
    description_.traits.free_memory_bytes = free_bytes;
  }

  [[nodiscard]] device_description describe() const override { return description_; }

  std::unique_ptr<memory> allocate(const gb_allocation& request) override {
    return std::make_unique<buffer>(request);
  }
  std::unique_ptr<program> compile(const compilation& request) override {
    return std::make_unique<built_program>(request, link_.architecture,
                                           description_.traits.max_group_memory_bytes);
  }
  std::unique_ptr<batch> record(const recording& request) override {
    return cuda::record(link_, request);
  }

  void write(memory& to, std::uint64_t offset_bytes, std::span<const std::byte> from) override {
    transfer(driver().cuMemcpyHtoDAsync, address_in(to, offset_bytes), from.data(), from.size());
  }
  void read(memory& from, std::uint64_t offset_bytes, std::span<std::byte> to) override {
    transfer(driver().cuMemcpyDtoHAsync, to.data(), address_in(from, offset_bytes), to.size());
  }
  void copy(memory& to, std::uint64_t to_offset_bytes, memory& from,
            std::uint64_t from_offset_bytes, std::uint64_t bytes) override {
    transfer(driver().cuMemcpyAsync, address_in(to, to_offset_bytes),
             address_in(from, from_offset_bytes), bytes);
  }

  // Kernels use such memory in place, and none runs between calls: there is nothing to wait for.
  void* map(memory& target, std::uint64_t offset_bytes, std::uint64_t /*bytes*/,
            gb_access /*access*/) override {
    return static_cast<buffer&>(target).host_address() + offset_bytes;
  }
  void unmap(memory& /*target*/) override {}

 private:
  template <class Copy, class To, class From>
  void transfer(Copy enqueue, To to, From from, std::uint64_t bytes) {
    check(enqueue(to, from, bytes, link_.stream.get()), "copying between host and device");
    finish(link_.stream.get());
  }

  connection link_;
  device_description description_;
};

gb_status wait_until_idle(gb_session* /*session*/, const gb_sink* message) {
  return guarded(message, [] { check(driver().cuCtxSynchronize(), "waiting for every stream"); });
}

backend declare() {
  static constexpr auto device_idle = sized(gb_ext_device_idle{.wait = &wait_until_idle});
  return {.name = "cuda",
          .description = "CUDA, through the driver API and NVRTC",
          .list_devices = [] { return find_devices().listing(describe); },
          .open =
              [](std::uint64_t index, const settings& /*options*/) {
                return std::make_unique<cuda_session>(find_devices().at(index));
              },
          .extensions = {{.id = GB_EXT_DEVICE_IDLE, .table = &device_idle}}};
}

}  // namespace
}  // namespace gpubench::cuda

GB_EXPORT_BACKEND(gpubench::cuda::declare())
