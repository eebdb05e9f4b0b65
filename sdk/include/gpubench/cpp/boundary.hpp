// Crossing the C ABI from C++: sized structs, their arrays, and exceptions as statuses.
#pragma once

#include <gpubench/base.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpubench {

/// An exception that crosses the ABI as a status of its own. Any other crosses as GB_ERROR.
class failure : public std::runtime_error {
 public:
  failure(gb_status status, const std::string& reason) : runtime_error(reason), status_(status) {}
  [[nodiscard]] gb_status status() const noexcept { return status_; }

 private:
  gb_status status_;
};

struct unsupported : failure {
  explicit unsupported(const std::string& reason) : failure(GB_UNSUPPORTED, reason) {}
};
struct device_lost : failure {
  explicit device_lost(const std::string& reason) : failure(GB_DEVICE_LOST, reason) {}
};
struct wrong_result : failure {
  explicit wrong_result(const std::string& reason) : failure(GB_WRONG_RESULT, reason) {}
};

/// An ABI struct with its struct_size set.
template <class T>
constexpr T sized(T record = {}) {
  record.struct_size = sizeof(T);
  return record;
}

/// A copy of a struct built against any version of the headers; fields that it lacks are zero.
template <class T>
T adopt(const T* record) {
  T copy{};
  std::memcpy(&copy, record, std::min<std::size_t>(record->struct_size, sizeof(T)));
  return sized(copy);
}

/// The same for an array.
template <class T>
std::vector<T> adopt(const T* records, std::uint64_t count) {
  std::vector<T> copies;
  copies.reserve(count);
  for (std::uint64_t i = 0; i < count; ++i) {
    copies.push_back(adopt(GB_AT(T, records, i)));
  }
  return copies;
}

/// Writes `value` into the other side's struct, as far as both know its fields.
template <class T>
void hand_back(const T& value, T* record) {
  const std::uint32_t size = record->struct_size;
  std::memcpy(record, &value, std::min<std::size_t>(size, sizeof(T)));
  record->struct_size = size;
}

/// Runs `body`, turning what it throws into a status and a message.
template <class Body>
gb_status guarded(const gb_sink* message, const Body& body) noexcept {
  try {
    body();
    return GB_OK;
  } catch (const failure& error) {
    message->write(message->context, error.what());
    return error.status();
  } catch (const std::bad_alloc&) {
    message->write(message->context, "out of memory");
  } catch (const std::exception& error) {
    message->write(message->context, error.what());
  } catch (...) {
    message->write(message->context, "threw something that is not a std::exception");
  }
  return GB_ERROR;
}

/// Calls `function` with a sink and returns its message; throws a failure unless it gives GB_OK.
template <class Function>
std::string checked_call(const Function& function) {
  std::string text;
  const auto sink = sized(gb_sink{.context = &text, .write = [](void* context, const char* line) {
                                    auto& all = *static_cast<std::string*>(context);
                                    all += all.empty() ? "" : "\n";
                                    all += line != nullptr ? line : "";
                                  }});
  if (const gb_status status = function(&sink); status != GB_OK) {
    throw failure(status, text.empty() ? "the plugin gave no reason" : text);
  }
  return text;
}

}  // namespace gpubench
