// What a backend written in C++ implements. Contracts are those of backend.h; failures are thrown.
#pragma once

#include <gpubench/backend.h>

#include <cstdint>
#include <gpubench/cpp/boundary.hpp>
#include <gpubench/cpp/element.hpp>
#include <memory>
#include <span>

namespace gpubench {

/// A gb_device that owns its text.
struct device_description {
  std::string name;
  std::string driver;
  std::string uuid;  ///< empty when not known; so is pci
  std::string pci;
  std::vector<const char*> abilities;  ///< static strings
  gb_device traits = {};               ///< all the other fields

  /// Valid until this object changes.
  [[nodiscard]] gb_device view() const {
    gb_device record = sized(traits);
    record.name = name.c_str();
    record.driver = driver.c_str();
    record.uuid = uuid.empty() ? nullptr : uuid.c_str();
    record.pci = pci.empty() ? nullptr : pci.c_str();
    record.abilities = abilities.data();
    record.ability_count = abilities.size();
    return record;
  }
};

/// The base of everything that a backend hands to the host.
struct resource {
  resource() = default;
  resource(const resource&) = delete;
  resource& operator=(const resource&) = delete;
  virtual ~resource() = default;
};

struct memory : resource {
  void* pinned_address = nullptr;  ///< set it for GB_MEMORY_PINNED
};

struct program : resource {
  std::string note;                 ///< a word or two for the results, such as the instruction set
  std::uint32_t ignored_flags = 0;  ///< those of the kernel's flags that were not acted on
};

struct batch : resource {
  virtual gb_timing run() = 0;
  /// Start and end of each flagged repeat, in turn.
  virtual void read_timestamps(std::span<std::uint64_t> /*timestamps_ns*/) {
    throw unsupported("this backend gives no timestamps for single launches");
  }
};

/// The backend's own object behind a handle in a command or a binding.
template <class T>
T& object_of(gb_memory* handle) {
  return static_cast<T&>(*reinterpret_cast<memory*>(handle));
}
template <class T>
T& object_of(gb_program* handle) {
  return static_cast<T&>(*reinterpret_cast<program*>(handle));
}

/// A gb_command with its bindings at hand.
struct command : gb_command {
  std::vector<gb_binding> arguments;
};

struct recording {
  std::vector<command> commands;
  std::uint64_t iterations = 1;
  bool timed = false;
};

/// A gb_compilation with its arrays at hand. Its text is valid only during `compile`.
struct compilation {
  gb_kernel kernel;
  gb_form form;
  std::vector<gb_parameter> parameters;
  std::vector<gb_constant> constants;
  std::vector<gb_source> headers;
  std::vector<gb_cpu_entry> cpu_entries;
  std::uint32_t group[3];  // NOLINT(*-avoid-c-arrays): as in the ABI
};

/// "int", "uint", "float" or "double", for a backend that declares a portable signature.
inline std::string portable_name_of(gb_element element) {
  const element_type* type = find_element(element);
  if (type == nullptr || type->portable_name == nullptr) {
    throw std::invalid_argument("portable text has no element type " +
                                (type != nullptr ? type->name : std::to_string(element)));
  }
  return type->portable_name;
}

/// An open device. Override the transfers that its memory kinds need.
struct session : resource {
  [[nodiscard]] virtual device_description describe() const = 0;
  virtual std::unique_ptr<memory> allocate(const gb_allocation& request) = 0;
  virtual std::unique_ptr<program> compile(const compilation& request) = 0;
  virtual std::unique_ptr<batch> record(const recording& request) = 0;

  virtual void write(memory& /*to*/, std::uint64_t /*offset_bytes*/,
                     std::span<const std::byte> /*from*/) {
    lacks("write");
  }
  virtual void read(memory& /*from*/, std::uint64_t /*offset_bytes*/, std::span<std::byte> /*to*/) {
    lacks("read");
  }
  virtual void copy(memory& /*to*/, std::uint64_t /*to_offset_bytes*/, memory& /*from*/,
                    std::uint64_t /*from_offset_bytes*/, std::uint64_t /*bytes*/) {
    lacks("copy");
  }
  virtual void* map(memory& /*target*/, std::uint64_t /*offset_bytes*/, std::uint64_t /*bytes*/,
                    gb_access /*access*/) {
    lacks("map");
  }
  virtual void unmap(memory& /*target*/) { lacks("unmap"); }

 private:
  [[noreturn]] static void lacks(const std::string& call) {
    throw std::logic_error("the backend lists a memory kind that needs " + call + "()");
  }
};

}  // namespace gpubench
