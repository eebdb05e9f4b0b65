#include "host/measure/scripted_backend.hpp"

#include <gpubench/cpp/kernel.hpp>

namespace gpubench::test {
namespace {

/// The host's probes need no real memory, as their kernels are only timed.
constexpr std::uint64_t most_real_bytes = 1U << 20U;

struct scripted_memory : memory {
  std::vector<std::byte> bytes;
};

struct scripted_program : program {
  std::string name;
  gb_cpu_function function = nullptr;
};

class scripted_batch : public batch {
 public:
  scripted_batch(script& times, recording request) : times_(times), request_(std::move(request)) {}

  gb_timing run() override {
    nanoseconds span = times_.clock_cost;
    for (const command& each : request_.commands) {
      if (each.kind == GB_STEP_DISPATCH) {
        times_.launches.push_back(object_of<scripted_program>(each.program).name);
      }
      for (std::uint64_t i = 0; i < request_.iterations; ++i) {
        span += execute(each) * times_.slowdown();
      }
    }
    times_.now += span + times_.round_trip;
    return {.device_ns = static_cast<std::uint64_t>(span.count() * times_.device_clock_rate)};
  }

 private:
  nanoseconds execute(const command& each) {
    std::vector<void*> arguments;
    std::vector<std::uint64_t> bytes;
    for (const gb_binding& binding : each.arguments) {
      auto* held =
          binding.memory != nullptr ? &object_of<scripted_memory>(binding.memory).bytes : nullptr;
      arguments.push_back(held == nullptr ? const_cast<void*>(binding.value)
                          : held->empty() ? nullptr
                                          : held->data() + binding.offset_bytes);
      bytes.push_back(binding.bytes);
    }
    const auto call = sized(gb_cpu_call{.arguments = arguments.data(),
                                        .argument_bytes = bytes.data(),
                                        .items = {each.items[0], 1, 1}});
    if (each.kind == GB_STEP_FILL) {
      std::fill_n(static_cast<std::uint32_t*>(arguments[0]),
                  arguments[0] != nullptr ? bytes[0] / 4 : 0, each.pattern);
      return {};
    }
    const auto& code = object_of<scripted_program>(each.program);
    if (code.name == "spin") {
      return nanoseconds(100.0 * value_argument<std::uint32_t>(&call, 0));
    }
    if (code.name == "gather") {
      // Misses begin where the footprint outgrows the cache, and are all there is at half as much
      // again.
      const double caches =
          16.0 * value_argument<std::uint32_t>(&call, 0) / static_cast<double>(times_.cache_bytes);
      return nanoseconds(1e5 + 3e5 * std::clamp(2 * (caches - 1), 0.0, 1.0));
    }
    if (code.name == "touch") {
      return nanoseconds(5e4);
    }
    ++times_.workload_passes;
    code.function(&call, 0, each.items[0]);
    return times_.iteration();
  }

  script& times_;
  recording request_;
};

class scripted_session : public session {
 public:
  explicit scripted_session(script& times) : times_(times) {}

  [[nodiscard]] device_description describe() const override {
    return {.name = "Scripted",
            .abilities = {GB_FORM_CPU},
            .traits = {.kind = GB_DEVICE_GPU,
                       .flags = GB_DEVICE_CLOCK,
                       .memory_kinds = GB_MEMORY_DEVICE,
                       .cache_bytes = times_.cache_bytes / 16}};
  }
  std::unique_ptr<memory> allocate(const gb_allocation& request) override {
    auto made = std::make_unique<scripted_memory>();
    made->bytes.resize(request.bytes <= most_real_bytes ? request.bytes : 0);
    return made;
  }
  void write(memory& to, std::uint64_t offset_bytes, std::span<const std::byte> from) override {
    std::ranges::copy(from, &static_cast<scripted_memory&>(to).bytes[offset_bytes]);
    times_.now += times_.write;
  }
  void read(memory& from, std::uint64_t offset_bytes, std::span<std::byte> to) override {
    std::copy_n(&static_cast<scripted_memory&>(from).bytes[offset_bytes], to.size(), to.begin());
    times_.now += times_.read;
  }
  std::unique_ptr<program> compile(const compilation& request) override {
    auto made = std::make_unique<scripted_program>();
    made->name = request.kernel.name;
    made->function = request.cpu_entries.at(0).function;
    return made;
  }
  std::unique_ptr<batch> record(const recording& request) override {
    return std::make_unique<scripted_batch>(times_, request);
  }

 private:
  script& times_;
};

}  // namespace

scripted_backend::scripted_backend(script& times)
    : times_(times),
      bridge_({.name = "scripted",
               .open = [&times](std::uint64_t /*index*/, const settings& /*options*/) {
                 return std::make_unique<scripted_session>(times);
               }}) {}

}  // namespace gpubench::test
