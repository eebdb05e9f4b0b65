// The opencl backend: its declaration, and a session's transfers.
#include "batch.hpp"
#include "buffer.hpp"
#include "devices.hpp"
#include "lib/threads/driver_threads.hpp"
#include "program.hpp"

namespace gpubench::opencl {
namespace {

connection connect(const cl::Device& device) {
  const auto context = create<cl::Context>("opening the device", device, nullptr, nullptr, nullptr);
  const bool profiling = has_usable_clock(device);
  return {.device = device,
          .context = context,
          .queue = create<cl::CommandQueue>(
              "creating a queue", context, device,
              profiling ? cl::QueueProperties::Profiling : cl::QueueProperties::None),
          .profiling = profiling};
}

buffer& buffer_of(memory& allocated) { return static_cast<buffer&>(allocated); }

class opencl_session : public session {
 public:
  explicit opencl_session(const cl::Device& device)
      : link_(connect(device)), hold_(hold_for(link_)) {}

  [[nodiscard]] device_description describe() const override {
    device_description described = opencl::describe(link_.device);
    described.traits.free_memory_bytes = free_memory_bytes(link_.device);
    return described;
  }
  std::unique_ptr<memory> allocate(const gb_allocation& request) override {
    return std::make_unique<buffer>(link_, request);
  }
  std::unique_ptr<program> compile(const compilation& request) override {
    return std::make_unique<built_program>(link_, request);
  }
  std::unique_ptr<batch> record(const recording& request) override {
    return opencl::record(link_, *hold_, request);
  }

  // A blocking write may return once the data is staged, so each transfer waits for the queue.
  void write(memory& to, std::uint64_t offset_bytes, std::span<const std::byte> from) override {
    complete(link_.queue,
             link_.queue.enqueueWriteBuffer(buffer_of(to).whole(), CL_TRUE, offset_bytes,
                                            from.size(), from.data()),
             "writing to the device");
  }
  void read(memory& from, std::uint64_t offset_bytes, std::span<std::byte> to) override {
    complete(link_.queue,
             link_.queue.enqueueReadBuffer(buffer_of(from).whole(), CL_TRUE, offset_bytes,
                                           to.size(), to.data()),
             "reading from the device");
  }
  void copy(memory& to, std::uint64_t to_offset_bytes, memory& from,
            std::uint64_t from_offset_bytes, std::uint64_t bytes) override {
    if (from.pinned_address != nullptr) {
      write(to, to_offset_bytes,
            {static_cast<std::byte*>(from.pinned_address) + from_offset_bytes, bytes});
    } else {
      read(from, from_offset_bytes,
           {static_cast<std::byte*>(to.pinned_address) + to_offset_bytes, bytes});
    }
  }
  void* map(memory& target, std::uint64_t offset_bytes, std::uint64_t bytes,
            gb_access access) override {
    return buffer_of(target).map(
        offset_bytes, bytes, access == GB_MAP_READ ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION);
  }
  void unmap(memory& target) override { buffer_of(target).unmap(); }

 private:
  connection link_;
  std::unique_ptr<hold> hold_;
};

device_listing list_devices() {
  limit_driver_threads(pocl_variables);
  return find_devices().listing(describe);
}

std::unique_ptr<session> open(std::uint64_t index, const settings& /*options*/) {
  const driver_threads threads(pocl_variables);
  auto opened = std::make_unique<opencl_session>(find_devices().at(index));
  threads.place(opened->describe().traits);
  return opened;
}

backend declare() {
  return {.name = "opencl",
          .description = "OpenCL 1.2 and later, on every platform",
          .list_devices = list_devices,
          .open = open};
}

}  // namespace
}  // namespace gpubench::opencl

GB_EXPORT_BACKEND(gpubench::opencl::declare())
