// Runs a dispatch's ranges on one thread in a random order, so that a kernel whose items depend on
// one another fails its check.
#include <deque>
#include <gpubench/backend.hpp>
#include <numeric>
#include <random>

namespace gb = gpubench;

namespace {

struct wrapped_memory : gb::memory {
  std::byte* data = nullptr;
};

struct cpu_program : gb::program {
  gb_cpu_function function = nullptr;
  std::vector<gb_constant> constants;
  std::deque<std::string> text;  // the constants' names and texts, which must outlive `compile`
};

std::byte* address_of(const gb_binding& range) {
  return gb::object_of<wrapped_memory>(range.memory).data + range.offset_bytes;
}

void dispatch(const gb::command& step, std::mt19937_64& random) {
  const auto& program = gb::object_of<cpu_program>(step.program);
  std::vector<void*> addresses;
  std::vector<std::uint64_t> bytes;
  for (const gb_binding& each : step.arguments) {
    if (each.kind == GB_ARGUMENT_GROUP_MEMORY) {
      throw gb::unsupported("this backend has no group memory");
    }
    // NOLINTNEXTLINE(*-const-cast): CPU functions only read their values
    addresses.push_back(each.kind == GB_ARGUMENT_VALUE ? const_cast<void*>(each.value)
                                                       : address_of(each));
    bytes.push_back(each.bytes);
  }
  const auto call = gb::sized(
      gb_cpu_call{.argument_count = static_cast<std::uint32_t>(bytes.size()),
                  .arguments = addresses.data(),
                  .argument_bytes = bytes.data(),
                  .constants = program.constants.data(),
                  .constant_count = program.constants.size(),
                  .items = {step.items[0], step.items[1], step.items[2]},
                  .first_item = {step.first_item[0], step.first_item[1], step.first_item[2]},
                  .thread_count = 1});

  // A range is one group, or one item where the step gives no group size.
  const std::uint64_t items = step.items[0] * step.items[1] * step.items[2];
  const std::uint64_t length = std::max(1U, step.group[0] * step.group[1] * step.group[2]);
  std::vector<std::uint64_t> order((items + length - 1) / length);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  for (const std::uint64_t range : order) {
    program.function(&call, range * length, std::min(items, (range + 1) * length));
  }
}

void execute(const gb::command& step, std::mt19937_64& random) {
  if (step.kind == GB_STEP_DISPATCH) {
    dispatch(step, random);
    return;
  }
  const gb_binding& to = step.arguments[0];
  if (step.kind == GB_STEP_COPY) {
    std::memcpy(address_of(to), address_of(step.arguments[1]), to.bytes);
  } else {
    std::fill_n(reinterpret_cast<std::uint32_t*>(address_of(to)), to.bytes / 4, step.pattern);
  }
}

struct shuffled_batch : gb::batch {
  explicit shuffled_batch(gb::recording request) : recorded(std::move(request)) {}

  gb_timing run() override {
    // NOLINTNEXTLINE(cert-*): the same orders in every run, so that a failure repeats
    std::mt19937_64 random;
    for (std::uint64_t iteration = 0; iteration < recorded.iterations; ++iteration) {
      for (const gb::command& step : recorded.commands) {
        for (std::uint64_t repeat = 0; repeat < step.repeat; ++repeat) {
          execute(step, random);
        }
      }
    }
    return {};
  }

  gb::recording recorded;
};

gb::device_description processor() {
  return {.name = "one thread, in random order",
          .abilities = {GB_FORM_CPU},
          .traits = {.kind = GB_DEVICE_CPU,
                     .flags = GB_DEVICE_F64,
                     .memory_kinds = GB_MEMORY_WRAPPED,
                     .compute_units = 1}};
}

struct shuffled_session : gb::session {
  [[nodiscard]] gb::device_description describe() const override { return processor(); }

  std::unique_ptr<gb::memory> allocate(const gb_allocation& request) override {
    auto memory = std::make_unique<wrapped_memory>();
    memory->data = static_cast<std::byte*>(request.wrapped);
    return memory;
  }
  void* map(gb::memory& target, std::uint64_t offset_bytes, std::uint64_t /*bytes*/,
            gb_access /*access*/) override {
    return static_cast<wrapped_memory&>(target).data + offset_bytes;
  }
  void unmap(gb::memory& /*target*/) override {}

  std::unique_ptr<gb::program> compile(const gb::compilation& request) override {
    const auto entry =
        std::ranges::find(request.cpu_entries, std::string_view(GB_ISA_SCALAR), &gb_cpu_entry::isa);
    if (entry == request.cpu_entries.end()) {
      throw gb::unsupported("the kernel has no scalar entry");
    }
    auto program = std::make_unique<cpu_program>();
    program->function = entry->function;
    for (gb_constant constant : request.constants) {
      constant.name = program->text.emplace_back(constant.name).c_str();
      constant.text = program->text.emplace_back(constant.text).c_str();
      program->constants.push_back(constant);
    }
    return program;
  }

  std::unique_ptr<gb::batch> record(const gb::recording& request) override {
    return std::make_unique<shuffled_batch>(request);
  }
};

}  // namespace

GB_EXPORT_BACKEND(gb::backend{
    .name = "shuffled",
    .description = "runs items in a random order",
    .list_devices = [] { return gb::device_listing{.devices = {processor()}}; },
    .open = [](std::uint64_t /*index*/,
               const gb::settings& /*options*/) { return std::make_unique<shuffled_session>(); },
})
