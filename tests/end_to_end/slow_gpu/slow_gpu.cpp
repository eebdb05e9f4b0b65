// A GPU as slow as a Raspberry Pi 5's, which counts no units and has no clock. OpenCL's processor
// does the computing. A script says how long each submission takes, and a watchdog loses the device
// on any over 250 ms, however busy this machine is.
#include <dlfcn.h>
#include <gpubench/plugin.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <thread>

namespace {

constexpr double flops_per_s = 11e9;
constexpr double integer_operations_per_s = 4e9;
constexpr double bytes_per_s = 10e9;
constexpr double load_s = 1.5e-6;
constexpr double launch_s = 20e-6;
constexpr double submission_s = 150e-6;
constexpr double watchdog_s = 0.25;

struct kernel_facts {
  std::string name;
  std::map<std::string, double> constants;
};

struct state {
  gb_backend real{};
  std::uint64_t real_index = 0;
  gb_device device{};
  std::map<const gb_program*, kernel_facts> kernels;
  std::map<const gb_batch*, double> batch_s;
};

state& own() {
  static state only;
  return only;
}

void describe(const gb_device& real) {
  static constexpr std::array abilities{GB_FORM_ITEM, GB_FORM_GROUP};
  own().device = {.struct_size = sizeof(gb_device),
                  .kind = GB_DEVICE_GPU,
                  .name = "Slow GPU",
                  .driver = "scripted",
                  .abilities = abilities.data(),
                  .ability_count = abilities.size(),
                  .flags = GB_DEVICE_INTEGRATED,
                  .memory_kinds = real.memory_kinds,
                  .memory_bytes = std::uint64_t{4} << 30U,
                  .max_buffer_bytes = 1U << 30U,
                  .binding_alignment_bytes = real.binding_alignment_bytes,
                  .max_group_memory_bytes = 16U << 10U,
                  .max_groups = {65535, 65535, 65535},
                  .max_group = {256, 256, 256},
                  .max_group_items = 256,
                  .default_group_items = 64};
}

double launch_time_s(const gb_command& launch) {
  const std::span bindings(launch.bindings, launch.binding_count);
  if (launch.kind != GB_STEP_DISPATCH) {
    return static_cast<double>(bindings.size() * bindings[0].bytes) / bytes_per_s;
  }
  const auto& [name, constants] = own().kernels.at(launch.program);
  const auto value = [&](std::size_t slot) {
    return static_cast<double>(*static_cast<const std::uint32_t*>(bindings[slot].value));
  };
  const auto constant = [&known = constants](const char* key) {
    return known.contains(key) ? known.at(key) : 1;
  };
  double item_s = 48 / bytes_per_s;  // three vectors, which few other kernels pass
  if (name == "spin" || name == "reference") {
    item_s = (name == "spin" ? 4 : 32) * value(0) / integer_operations_per_s;
  } else if (name == "gather") {
    item_s = 256 / bytes_per_s * (16 * value(0) <= (128U << 10U) ? 1 : 4);
  } else if (name.starts_with("peak_compute")) {
    item_s = 2 * constant("CHAINS") * value(4) /
             (name.ends_with("i32") ? integer_operations_per_s : flops_per_s);
  } else if (name == "sgemm") {
    item_s =
        2 * constant("ITEM_ROWS") * constant("ITEM_COLUMNS") * (value(4) - value(3)) / flops_per_s;
  } else if (name == "local_bandwidth") {
    item_s = 16 * constant("ROWS") * value(3) / bytes_per_s;
  } else if (name == "memory_latency") {
    item_s = value(2) * load_s;
  } else if (name.starts_with("mandelbrot")) {
    item_s = 512 * 10 * (name.ends_with("quads") ? 4 * constant("QUADS") : 1) / flops_per_s;
  } else if (name.starts_with("all_pairs")) {
    item_s = 8 * (value(5) - value(4)) / flops_per_s;
  } else if (name.starts_with("histogram") || name.starts_with("stream")) {
    item_s *= constant("LOADS");
  }
  return item_s * static_cast<double>(launch.items[0] * launch.items[1] * launch.items[2]);
}

gb_status list_devices(const gb_backend* /*self*/, const gb_device_sink* devices,
                       const gb_sink* message) {
  std::uint64_t index = 0;
  const gb_device_sink find_processor{sizeof(gb_device_sink), &index,
                                      [](void* context, const gb_device* real) {
                                        auto& next = *static_cast<std::uint64_t*>(context);
                                        if (real->kind == GB_DEVICE_CPU) {
                                          own().real_index = next;
                                          describe(*real);
                                        }
                                        ++next;
                                      }};
  const gb_status status = own().real.list_devices(&own().real, &find_processor, message);
  if (devices != nullptr && own().device.name != nullptr) {
    devices->add(devices->context, &own().device);
  }
  return status;
}

gb_status open_device(const gb_backend* self, std::uint64_t /*index*/, const gb_setting* settings,
                      std::uint64_t count, gb_session** session, const gb_device** device,
                      const gb_sink* message) {
  list_devices(self, nullptr, message);
  const gb_status status =
      own().real.open(&own().real, own().real_index, settings, count, session, device, message);
  *device = &own().device;
  return status;
}

gb_status compile(gb_session* session, const gb_compilation* request, gb_program** program,
                  const gb_sink* message) {
  const gb_status status = own().real.compile(session, request, program, message);
  kernel_facts& facts = own().kernels[*program] = {request->kernel->name};
  for (const gb_constant& each :
       std::span(request->kernel->constants, request->kernel->constant_count)) {
    facts.constants[each.name] = std::strtod(each.text, nullptr);
  }
  return status;
}

gb_status record(gb_session* session, const gb_recording* recording, gb_batch** batch,
                 const gb_sink* message) {
  const gb_status status = own().real.record(session, recording, batch, message);
  double pass_s = 0;
  for (const gb_command& each : std::span(recording->commands, recording->command_count)) {
    pass_s += static_cast<double>(each.repeat) * (launch_s + launch_time_s(each));
  }
  own().batch_s[*batch] = submission_s + static_cast<double>(recording->iterations) * pass_s;
  return status;
}

gb_status run(gb_session* session, gb_batch* batch, gb_timing* timing, const gb_sink* message) {
  const std::chrono::duration<double> scripted(own().batch_s.at(batch));
  if (scripted.count() > watchdog_s) {
    const std::string text = "a submission took " + std::to_string(scripted.count()) + " s";
    message->write(message->context, text.c_str());
    return GB_DEVICE_LOST;
  }
  const auto end = std::chrono::steady_clock::now() + scripted;
  const gb_status status = own().real.run(session, batch, timing, message);
  while (std::chrono::steady_clock::now() < end) {
    std::this_thread::yield();
  }
  return status;
}

}  // namespace

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  void* library = dlopen(OPENCL_PLUGIN, RTLD_NOW);
  if (library == nullptr) {
    return nullptr;
  }
  const auto entry = reinterpret_cast<decltype(&gpubench_plugin)>(dlsym(library, GB_ENTRY_NAME));
  static gb_plugin plugin = *entry(host_major, host_minor);
  static gb_backend slow = own().real = *plugin.backends[0];
  static const gb_backend* const served = &slow;
  slow.name = plugin.name = GB_PLUGIN_NAME;
  slow.list_devices = list_devices;
  slow.open = open_device;
  slow.compile = compile;
  slow.record = record;
  slow.run = run;
  plugin.backends = &served;
  return &plugin;
}
