// One step of a plan, with all that it points to.
#pragma once

#include <gpubench/ext/native.h>

#include <cstdint>
#include <functional>
#include <gpubench/cpp/buffer.hpp>
#include <gpubench/cpp/kernel.hpp>
#include <optional>

namespace gpubench {

/// Items along one to three axes.
struct extent {
  // NOLINTNEXTLINE(google-explicit-constructor): a count stands for one dimension
  extent(std::uint64_t x, std::uint64_t y = 1, std::uint64_t z = 1) : x(x), y(y), z(z) {}
  std::uint64_t x, y, z;
};

using native_function = std::function<void(const gb_native_call&)>;

/// What a native step calls; see ext/native.h.
struct native_calls {
  native_function prepare;
  native_function call;
  bool enqueue_only = false;
};

class step {
 public:
  step(const gb_step& record, std::vector<argument> arguments,
       std::optional<kernel> code = std::nullopt, native_calls calls = {})
      : record_(sized(record)),
        arguments_(std::move(arguments)),
        code_(std::move(code)),
        calls_(std::move(calls)) {}

  step& group(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1) {
    record_.group[0] = x;
    record_.group[1] = y;
    record_.group[2] = z;
    return *this;
  }

  step& repeat(std::uint64_t times) {
    if (times == 0) {
      throw std::invalid_argument("a step runs at least once");
    }
    record_.repeat = times;
    return *this;
  }

  /// Keeps the start and end of every repeat, for planner::outcome().
  step& timestamps() {
    record_.flags |= GB_STEP_TIMESTAMPS;
    return *this;
  }

  /// Valid while this object stays where it is.
  gb_step view() {
    argument_views_.clear();
    for (const argument& each : arguments_) {
      argument_views_.push_back(each.view());
    }
    record_.arguments = argument_views_.data();
    record_.argument_count = argument_views_.size();
    if (code_) {
      kernel_view_ = code_->view();
      record_.kernel = &kernel_view_;
      check_value_types();
    }
    if (calls_.call) {
      native_view_ =
          sized(gb_native_step{0, calls_.enqueue_only ? std::uint32_t{GB_NATIVE_ENQUEUE_ONLY} : 0U,
                               &calls_, nullptr, &invoke<&native_calls::call>});
      native_view_.prepare = calls_.prepare ? &invoke<&native_calls::prepare> : nullptr;
      record_.extension = &native_view_;
    }
    return record_;
  }

 private:
  void check_value_types() const {
    std::size_t slot = 0;
    for (const gb_parameter& wanted :
         adopt(kernel_view_.parameters, kernel_view_.parameter_count)) {
      if (wanted.kind == GB_PARAMETER_VALUE && slot < arguments_.size() &&
          arguments_[slot].misread_as(wanted.element)) {
        throw std::invalid_argument(
            "kernel '" + std::string(kernel_view_.name) + "': argument " + std::to_string(slot) +
            " ('" + wanted.name +
            "') mixes an integer and a floating type; convert it to the signature's type");
      }
      slot += wanted.kind == GB_PARAMETER_SHARED ? 0 : 1;
    }
  }

  template <native_function native_calls::* Member>
  static gb_status invoke(void* calls, const gb_native_call* handles, const gb_sink* message) {
    return guarded(message, [&] { (static_cast<native_calls*>(calls)->*Member)(adopt(handles)); });
  }

  gb_step record_;
  std::vector<argument> arguments_;
  std::optional<kernel> code_;
  native_calls calls_;
  std::vector<gb_argument> argument_views_;
  gb_kernel kernel_view_{};
  gb_native_step native_view_{};
};

}  // namespace gpubench
