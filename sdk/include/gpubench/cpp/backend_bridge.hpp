// A backend's declaration in C++, and the C function table that serves it.
#pragma once

#include <gpubench/ext/program_info.h>

#include <cstdint>
#include <functional>
#include <gpubench/cpp/extension.hpp>
#include <gpubench/cpp/option.hpp>
#include <gpubench/cpp/session.hpp>

namespace gpubench {

struct device_listing {
  std::vector<device_description> devices;
  std::string advice;  ///< what is missing and how to get it; needed when there is no device
};

/// Fields mean what they do in gb_backend.
struct backend {
  const char* name;
  const char* description = "";
  std::vector<option> options = {};
  std::function<device_listing()> list_devices;
  std::function<std::unique_ptr<session>(std::uint64_t index, const settings& options)> open;
  std::vector<extension> extensions = {};  ///< besides GB_EXT_PROGRAM_INFO, which `program` serves
};

/// Owns a declaration and its C view, which points into it.
class backend_bridge {
 public:
  explicit backend_bridge(backend declared) : declared_(std::move(declared)) {
    for (const option& each : declared_.options) {
      options_.push_back(each.view());
    }
    static constexpr auto program_info = sized(gb_ext_program_info{.describe = &describe_program});
    declared_.extensions.push_back({.id = GB_EXT_PROGRAM_INFO, .table = &program_info});
    view_ = sized(gb_backend{.name = declared_.name,
                             .description = declared_.description,
                             .options = options_.data(),
                             .option_count = options_.size(),
                             .context = &declared_,
                             .list_devices = &list_devices,
                             .open = &open,
                             .close = [](gb_session* handle) { delete &opened(handle); },
                             .allocate = &allocate,
                             .release_memory = &release<memory, gb_memory>,
                             .write = &write,
                             .read = &read,
                             .copy = &copy,
                             .map = &map,
                             .unmap = &unmap,
                             .compile = &compile,
                             .release_program = &release<program, gb_program>,
                             .record = &record,
                             .run = &run,
                             .read_timestamps = &read_timestamps,
                             .release_batch = &release<batch, gb_batch>,
                             .extension = &find_extension});
  }
  backend_bridge(const backend_bridge&) = delete;
  backend_bridge& operator=(const backend_bridge&) = delete;
  ~backend_bridge() = default;

  [[nodiscard]] const gb_backend* view() const { return &view_; }

  /// For an extension's functions: what `open` returned.
  static session& session_of(gb_session* handle) { return *opened(handle).calls; }

 private:
  struct open_session {
    std::unique_ptr<session> calls;
    device_description description;
    gb_device device;
  };

  static open_session& opened(gb_session* handle) {
    return *reinterpret_cast<open_session*>(handle);
  }

  template <class Object, class Handle>
  static void release(gb_session* /*session*/, Handle* handle) {
    delete reinterpret_cast<Object*>(handle);
  }

  static gb_status list_devices(const gb_backend* self, const gb_device_sink* sink,
                                const gb_sink* message) {
    return guarded(message, [&] {
      const device_listing found = static_cast<const backend*>(self->context)->list_devices();
      for (const device_description& each : found.devices) {
        const gb_device device = each.view();
        sink->add(sink->context, &device);
      }
      message->write(message->context, found.advice.c_str());
    });
  }

  static gb_status open(const gb_backend* self, std::uint64_t index, const gb_setting* values,
                        std::uint64_t count, gb_session** handle, const gb_device** device,
                        const gb_sink* message) {
    return guarded(message, [&] {
      auto state = std::make_unique<open_session>();
      state->calls = static_cast<const backend*>(self->context)->open(index, {values, count});
      state->description = state->calls->describe();
      state->device = state->description.view();
      *device = &state->device;
      *handle = reinterpret_cast<gb_session*>(state.release());
    });
  }

  static gb_status allocate(gb_session* handle, const gb_allocation* request, gb_memory** result,
                            void** address, const gb_sink* message) {
    return guarded(message, [&] {
      auto allocated = opened(handle).calls->allocate(adopt(request));
      *address = allocated->pinned_address;
      *result = reinterpret_cast<gb_memory*>(allocated.release());
    });
  }

  static gb_status write(gb_session* handle, gb_memory* to, std::uint64_t offset_bytes,
                         std::uint64_t bytes, const void* from, const gb_sink* message) {
    return guarded(message, [&] {
      opened(handle).calls->write(object_of<memory>(to), offset_bytes,
                                  {static_cast<const std::byte*>(from), bytes});
    });
  }

  static gb_status read(gb_session* handle, gb_memory* from, std::uint64_t offset_bytes,
                        std::uint64_t bytes, void* to, const gb_sink* message) {
    return guarded(message, [&] {
      opened(handle).calls->read(object_of<memory>(from), offset_bytes,
                                 {static_cast<std::byte*>(to), bytes});
    });
  }

  static gb_status copy(gb_session* handle, gb_memory* to, std::uint64_t to_offset_bytes,
                        gb_memory* from, std::uint64_t from_offset_bytes, std::uint64_t bytes,
                        const gb_sink* message) {
    return guarded(message, [&] {
      opened(handle).calls->copy(object_of<memory>(to), to_offset_bytes, object_of<memory>(from),
                                 from_offset_bytes, bytes);
    });
  }

  static gb_status map(gb_session* handle, gb_memory* target, std::uint64_t offset_bytes,
                       std::uint64_t bytes, gb_access access, void** address,
                       const gb_sink* message) {
    return guarded(message, [&] {
      *address = opened(handle).calls->map(object_of<memory>(target), offset_bytes, bytes, access);
    });
  }

  static gb_status unmap(gb_session* handle, gb_memory* target, const gb_sink* message) {
    return guarded(message, [&] { opened(handle).calls->unmap(object_of<memory>(target)); });
  }

  static gb_status compile(gb_session* handle, const gb_compilation* request, gb_program** result,
                           const gb_sink* message) {
    return guarded(message, [&] {
      const gb_kernel kernel = adopt(request->kernel);
      const gb_form form = adopt(request->form);
      auto compiled = opened(handle).calls->compile(
          {kernel,
           form,
           adopt(kernel.parameters, kernel.parameter_count),
           adopt(kernel.constants, kernel.constant_count),
           adopt(form.headers, form.header_count),
           adopt(form.cpu_entries, form.cpu_entry_count),
           {request->group[0], request->group[1], request->group[2]}});
      message->write(message->context, compiled->note.c_str());
      *result = reinterpret_cast<gb_program*>(compiled.release());
    });
  }

  static gb_status record(gb_session* handle, const gb_recording* request, gb_batch** result,
                          const gb_sink* message) {
    return guarded(message, [&] {
      recording wanted{{}, request->iterations, (request->flags & GB_RECORD_TIMED) != 0};
      for (const gb_command& each : adopt(request->commands, request->command_count)) {
        wanted.commands.push_back({each, adopt(each.bindings, each.binding_count)});
      }
      *result = reinterpret_cast<gb_batch*>(opened(handle).calls->record(wanted).release());
    });
  }

  static gb_status run(gb_session* /*session*/, gb_batch* handle, gb_timing* timing,
                       const gb_sink* message) {
    return guarded(message, [&] { hand_back(reinterpret_cast<batch*>(handle)->run(), timing); });
  }

  static gb_status read_timestamps(gb_session* /*session*/, gb_batch* handle,
                                   std::uint64_t* timestamps_ns, std::uint64_t pairs,
                                   const gb_sink* message) {
    return guarded(message, [&] {
      reinterpret_cast<batch*>(handle)->read_timestamps({timestamps_ns, 2 * pairs});
    });
  }

  static const void* find_extension(const gb_backend* self, const char* id) {
    return find_table(static_cast<const backend*>(self->context)->extensions, id);
  }

  static gb_status describe_program(gb_session* /*session*/, gb_program* handle,
                                    gb_program_info* info, const gb_sink* /*message*/) {
    hand_back(gb_program_info{.ignored_flags = object_of<program>(handle).ignored_flags}, info);
    return GB_OK;
  }

  backend declared_;
  std::vector<gb_option> options_;
  gb_backend view_{};
};

}  // namespace gpubench
