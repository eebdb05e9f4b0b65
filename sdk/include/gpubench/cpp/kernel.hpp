// Building a kernel from its forms, and reading the arguments of a CPU function.
#pragma once

#include <gpubench/kernel.h>

#include <cstdint>
#include <gpubench/cpp/boundary.hpp>
#include <memory>
#include <span>
#include <string_view>

namespace gpubench {

/// A kernel under construction. A form added later is preferred to those before it.
class kernel {
 public:
  /// A kernel with no form yet.
  explicit kernel(const char* name) { record_.name = keep(name); }

  /// A portable kernel that the build embedded: pass `NAME_kernel()` from "NAME.kernel.h".
  kernel(const gb_kernel* embedded)  // NOLINT(google-explicit-constructor)
      : record_(adopt(embedded)),
        constants_(adopt(record_.constants, record_.constant_count)),
        forms_(adopt(record_.forms, record_.form_count)) {}

  /// Sets a GB_CONSTANT, or defines a macro for an API's own source.
  kernel& constant(std::string_view name, std::int64_t value) {
    return define(name, std::to_string(value), value);
  }

  /// Defines a macro for an API's own source.
  kernel& constant(std::string_view name, std::string_view text) { return define(name, text, 0); }

  kernel& fast_math() {
    record_.flags |= GB_KERNEL_FAST_MATH;
    return *this;
  }

  /// Adds an API's own source. The texts must outlive the case, as embedded files do.
  kernel& source(const char* form, const gb_source& file, std::string_view entry,
                 const std::vector<gb_source>& headers = {}, std::string_view options = "") {
    return prefer({.id = form,
                   .source = keep_value(file),
                   .headers = keep_value(headers)->data(),
                   .header_count = headers.size(),
                   .entry = keep(entry),
                   .options = keep(options)});
  }

  /// Adds CPU functions, one for each instruction set; see cpu_entry.
  kernel& cpu(const std::vector<gb_cpu_entry>& entries) {
    return prefer({.id = GB_FORM_CPU,
                   .cpu_entries = keep_value(entries)->data(),
                   .cpu_entry_count = entries.size()});
  }

  /// Valid until this object changes.
  [[nodiscard]] gb_kernel view() const {
    gb_kernel record = record_;
    record.constants = constants_.data();
    record.constant_count = constants_.size();
    record.forms = forms_.data();
    record.form_count = forms_.size();
    return record;
  }

 private:
  template <class T>
  const T* keep_value(const T& value) {
    return static_cast<const T*>(kept_.emplace_back(std::make_shared<const T>(value)).get());
  }

  const char* keep(std::string_view text) { return keep_value(std::string(text))->c_str(); }

  kernel& define(std::string_view name, std::string_view text, std::int64_t integer) {
    std::erase_if(constants_, [&](const gb_constant& old) { return old.name == name; });
    constants_.push_back(sized(gb_constant{0, keep(name), keep(text), integer}));
    return *this;
  }

  kernel& prefer(const gb_form& form) {
    forms_.insert(forms_.begin(), sized(form));
    return *this;
  }

  std::vector<std::shared_ptr<const void>> kept_;
  gb_kernel record_ = sized<gb_kernel>();
  std::vector<gb_constant> constants_;
  std::vector<gb_form> forms_;
};

/// `isa` is a GB_ISA_ name. One thread without SIMD runs only GB_ISA_SCALAR entries.
constexpr gb_cpu_entry cpu_entry(const char* isa, gb_cpu_function function) {
  return sized(gb_cpu_entry{0, isa, function});
}

/// In a CPU function: the buffer range in `slot`.
template <class T>
std::span<T> buffer_argument(const gb_cpu_call* call, std::uint32_t slot) {
  return {static_cast<T*>(call->arguments[slot]), call->argument_bytes[slot] / sizeof(T)};
}

/// In a CPU function: the value in `slot`.
template <class T>
T value_argument(const gb_cpu_call* call, std::uint32_t slot) {
  T value;
  std::memcpy(&value, call->arguments[slot], sizeof(T));
  return value;
}

}  // namespace gpubench
