#include "measure/backend_proxy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "base/system/machine.hpp"
#include "measure/extension.hpp"

namespace gpubench::measure {
namespace {

constexpr std::size_t most_kept_programs = 128;

}  // namespace

std::string program_key(const gb_kernel& kernel, const gb_form& form,
                        std::span<const std::uint32_t, 3> group) {
  std::string key = fmt::format("{} {}", kernel.flags, fmt::join(group, " "));
  const auto add = [&](const char* text) {
    key.append(1, '\0').append(text != nullptr ? text : "");
  };
  for (const char* text : {kernel.name, form.id, form.entry, form.options}) {
    add(text);
  }
  add(form.source != nullptr ? form.source->text : nullptr);
  for (const gb_source& header : adopt(form.headers, form.header_count)) {
    add(header.name);
    add(header.text);
  }
  for (const gb_constant& constant : adopt(kernel.constants, kernel.constant_count)) {
    add(constant.name);
    add(constant.text);
  }
  for (const gb_parameter& each : adopt(kernel.parameters, kernel.parameter_count)) {
    add(each.name);
    add(each.length);
    key += fmt::format(" {} {} {}", each.kind, each.element, each.lanes);
  }
  for (const gb_cpu_entry& entry : adopt(form.cpu_entries, form.cpu_entry_count)) {
    add(entry.isa);
    key += fmt::to_string(fmt::ptr(entry.function));
  }
  return key;
}

gb_device corrected(gb_device reported) {
  if (reported.kind == GB_DEVICE_CPU) {
    reported.cache_bytes = system::last_level_cache_bytes(reported.compute_units);
  }
  return reported;
}

template <class Function, class... Arguments>
std::string backend_proxy::call(Function* function, const char* name, Arguments... arguments) {
  if (function == nullptr) {
    throw unsupported(fmt::format("backend {} has no {} function", backend_.name, name));
  }
  return checked_call([&](auto* sink) { return function(session_.get(), arguments..., sink); });
}

template <class T>
owned<T> backend_proxy::own(T* handle, void (*release)(gb_session*, T*)) {
  return {handle, [session = session_.get(), release](T* held) { release(session, held); }};
}

backend_proxy::backend_proxy(const gb_backend* backend, std::uint64_t index,
                             const results::setting_map& options, surroundings around)
    : backend_(adopt(backend)),
      program_info_(extension_of<gb_ext_program_info>(backend)),
      device_idle_(extension_of<gb_ext_device_idle>(backend)),
      options_(options),
      around_(std::move(around)) {
  announce("opening the device");
  gb_session* opened = nullptr;
  const gb_device* described = nullptr;
  checked_call([&](auto* sink) {
    return backend_.open(backend, index, options_.data(), options_.size(), &opened, &described,
                         sink);
  });
  session_ = {opened, backend_.close};
  if (described == nullptr) {
    throw std::runtime_error("the backend's open gave no device");
  }
  device_ = corrected(adopt(described));
}

allocation backend_proxy::allocate(gb_memory_kind kind, std::uint64_t bytes, void* wrapped) {
  const auto request = sized(gb_allocation{0, kind, bytes, wrapped});
  gb_memory* memory = nullptr;
  void* address = nullptr;
  call(backend_.allocate, "allocate", &request, &memory, &address);
  return {own(memory, backend_.release_memory), kind, static_cast<std::byte*>(address)};
}

void backend_proxy::write(const allocation& to, std::uint64_t offset_bytes,
                          std::span<const std::byte> from) {
  if (to.kind == GB_MEMORY_DEVICE) {
    call(backend_.write, "write", to.handle.get(), offset_bytes, from.size(), from.data());
  } else {
    std::memcpy(map(to, offset_bytes, from.size(), GB_MAP_WRITE), from.data(), from.size());
    unmap(to);
  }
}

void backend_proxy::read(const allocation& from, std::uint64_t offset_bytes,
                         std::span<std::byte> to) {
  if (from.kind == GB_MEMORY_DEVICE) {
    call(backend_.read, "read", from.handle.get(), offset_bytes, to.size(), to.data());
  } else {
    std::memcpy(to.data(), map(from, offset_bytes, to.size(), GB_MAP_READ), to.size());
    unmap(from);
  }
}

void backend_proxy::copy(const allocation& to, std::uint64_t to_offset_bytes,
                         const allocation& from, std::uint64_t from_offset_bytes,
                         std::uint64_t bytes) {
  call(backend_.copy, "copy", to.handle.get(), to_offset_bytes, from.handle.get(),
       from_offset_bytes, bytes);
}

std::byte* backend_proxy::map(const allocation& target, std::uint64_t offset_bytes,
                              std::uint64_t bytes, gb_access access) {
  void* address = nullptr;
  call(backend_.map, "map", target.handle.get(), offset_bytes, bytes, access, &address);
  return static_cast<std::byte*>(address);
}

void backend_proxy::unmap(const allocation& target) {
  call(backend_.unmap, "unmap", target.handle.get());
}

std::shared_ptr<const compiled_program> backend_proxy::compile(
    const gb_kernel& kernel, const gb_form& form, std::span<const std::uint32_t, 3> group) {
  std::string key = program_key(kernel, form, group);
  if (const auto kept = programs_.find(key); kept != programs_.end()) {
    return kept->second;
  }
  if (programs_.size() >= most_kept_programs) {
    programs_.clear();
  }
  announce(fmt::format("compiling kernel '{}'", kernel.name));
  const auto request = sized(gb_compilation{0, &kernel, &form, {group[0], group[1], group[2]}});
  gb_program* program = nullptr;
  const nanoseconds start = now();
  std::string note = call(backend_.compile, "compile", &request, &program);
  compiled_program compiled{.handle = own(program, backend_.release_program),
                            .note = std::move(note),
                            .compile_time = now() - start};
  if (program_info_.describe != nullptr) {
    call(program_info_.describe, "describe", program, &compiled.info);
  }
  return programs_[std::move(key)] = std::make_shared<compiled_program>(std::move(compiled));
}

recorded_batch backend_proxy::record(std::span<const gb_command> commands, std::uint64_t iterations,
                                     bool timed) {
  auto recording = std::make_unique<gb_recording>(
      sized(gb_recording{0, timed ? std::uint32_t{GB_RECORD_TIMED} : 0, commands.data(),
                         commands.size(), iterations}));
  gb_batch* batch = nullptr;
  call(backend_.record, "record", recording.get(), &batch);
  return {std::move(recording), own(batch, backend_.release_batch)};
}

run_time backend_proxy::run(const recorded_batch& batch) {
  auto timing = sized<gb_timing>();
  const nanoseconds start = now();
  call(backend_.run, "run", batch.handle.get(), &timing);
  return {now() - start, nanoseconds(timing.device_ns), nanoseconds(timing.submit_ns)};
}

nanoseconds backend_proxy::wait_until_idle() {
  if (!can_wait_until_idle()) {
    return {};
  }
  const nanoseconds start = now();
  call(device_idle_.wait, "wait");
  return now() - start;
}

void backend_proxy::read_timestamps(const recorded_batch& batch,
                                    std::span<std::uint64_t> timestamps_ns) {
  call(backend_.read_timestamps, "read_timestamps", batch.handle.get(), timestamps_ns.data(),
       timestamps_ns.size() / 2);
}

}  // namespace gpubench::measure
