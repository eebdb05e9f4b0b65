// A native step, bound to a backend's handles.
#pragma once

#include <gpubench/ext/native.h>

#include <gpubench/cpp/session.hpp>

namespace gpubench {

class native_step {
 public:
  /// `handles` gives the thread count, context, device and queue; `handle_of(binding)` gives each
  /// buffer's. Runs the step's `prepare`.
  template <class HandleOf>
  native_step(const command& step, const gb_native_call& handles, const HandleOf& handle_of)
      : step_(adopt(static_cast<const gb_native_step*>(step.extension))), handles_(sized(handles)) {
    for (const gb_binding& each : step.arguments) {
      buffers_.push_back(handle_of(each));
      buffer_bytes_.push_back(each.bytes);
    }
    if (step_.prepare != nullptr) {
      invoke(step_.prepare);
    }
  }

  void call() const { invoke(step_.call); }

  /// Whether the queue may be held back or captured while `call` runs.
  [[nodiscard]] bool enqueue_only() const { return (step_.flags & GB_NATIVE_ENQUEUE_ONLY) != 0; }

 private:
  void invoke(decltype(gb_native_step::call) function) const {
    gb_native_call handles = handles_;
    handles.buffers = buffers_.data();
    handles.buffer_bytes = buffer_bytes_.data();
    handles.buffer_count = buffers_.size();
    checked_call([&](const gb_sink* sink) { return function(step_.context, &handles, sink); });
  }

  gb_native_step step_;
  gb_native_call handles_;
  std::vector<void*> buffers_;
  std::vector<std::uint64_t> buffer_bytes_;
};

}  // namespace gpubench
