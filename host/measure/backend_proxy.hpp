// An open device: a backend's C functions, with owned handles and exceptions.
#pragma once

#include <gpubench/backend.h>
#include <gpubench/ext/device_idle.h>
#include <gpubench/ext/program_info.h>

#include <functional>
#include <memory>
#include <span>
#include <unordered_map>

#include "measure/settings.hpp"
#include "protocol/case_request.hpp"

namespace gpubench::measure {

/// What measurement needs from its surroundings; tests script it.
struct surroundings {
  std::function<nanoseconds()> now;
  /// Says what is about to be done, and so restarts the time-out. Never called inside a timing.
  std::function<void(std::string_view)> announce;
  /// Whether the process was stopped since this was last asked.
  std::function<bool()> was_suspended = [] { return false; };
};

template <class T>
using owned = std::unique_ptr<T, std::function<void(T*)>>;

struct allocation {
  owned<gb_memory> handle;
  gb_memory_kind kind = 0;
  std::byte* pinned = nullptr;
};

struct compiled_program {
  owned<gb_program> handle;
  std::string note;
  nanoseconds compile_time;
  gb_program_info info = sized<gb_program_info>();
};

struct recorded_batch {
  std::unique_ptr<gb_recording> recording;
  owned<gb_batch> handle;
};

struct run_time {
  nanoseconds host;
  nanoseconds device;
  nanoseconds submit;
};

/// All that a program depends on.
std::string program_key(const gb_kernel& kernel, const gb_form& form,
                        std::span<const std::uint32_t, 3> group);

/// Replaces what a driver says of the processor's cache with what the host knows.
gb_device corrected(gb_device reported);

/// Everything that it hands out must be released before it is.
class backend_proxy {
 public:
  backend_proxy(const gb_backend* backend, std::uint64_t index, const results::setting_map& options,
                surroundings around);
  backend_proxy(const backend_proxy&) = delete;
  backend_proxy& operator=(const backend_proxy&) = delete;
  ~backend_proxy() = default;

  [[nodiscard]] const gb_device& device() const { return device_; }
  /// The device's speed at simple arithmetic. It is 0 until it has been timed, and on a processor.
  [[nodiscard]] double operations_per_s() const { return operations_per_s_; }
  void set_operations_per_s(double speed) { operations_per_s_ = speed; }
  [[nodiscard]] nanoseconds now() const { return around_.now(); }
  void announce(std::string_view stage) const { around_.announce(stage); }
  [[nodiscard]] bool was_suspended() const { return around_.was_suspended(); }

  allocation allocate(gb_memory_kind kind, std::uint64_t bytes, void* wrapped = nullptr);
  /// By the API's write call for device memory, and through a mapping for the other kinds.
  void write(const allocation& to, std::uint64_t offset_bytes, std::span<const std::byte> from);
  void read(const allocation& from, std::uint64_t offset_bytes, std::span<std::byte> to);
  void copy(const allocation& to, std::uint64_t to_offset_bytes, const allocation& from,
            std::uint64_t from_offset_bytes, std::uint64_t bytes);
  std::byte* map(const allocation& target, std::uint64_t offset_bytes, std::uint64_t bytes,
                 gb_access access);
  void unmap(const allocation& target);

  /// Programs are kept, so that the cases of one kernel compile it once.
  std::shared_ptr<const compiled_program> compile(const gb_kernel& kernel, const gb_form& form,
                                                  std::span<const std::uint32_t, 3> group);

  /// `commands` must outlive the batch.
  recorded_batch record(std::span<const gb_command> commands, std::uint64_t iterations, bool timed);
  run_time run(const recorded_batch& batch);
  [[nodiscard]] bool can_wait_until_idle() const { return device_idle_.wait != nullptr; }
  /// Waits for work on any queue, where the backend can. Returns how long that took.
  nanoseconds wait_until_idle();
  void read_timestamps(const recorded_batch& batch, std::span<std::uint64_t> timestamps_ns);

 private:
  template <class Function, class... Arguments>
  std::string call(Function* function, const char* name, Arguments... arguments);

  template <class T>
  owned<T> own(T* handle, void (*release)(gb_session*, T*));

  gb_backend backend_;
  gb_ext_program_info program_info_;
  gb_ext_device_idle device_idle_;
  abi_settings options_;
  surroundings around_;
  owned<gb_session> session_;
  gb_device device_{};
  double operations_per_s_ = 0;
  std::unordered_map<std::string, std::shared_ptr<const compiled_program>> programs_;
};

}  // namespace gpubench::measure
