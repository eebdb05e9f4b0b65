#include "measure/probe.hpp"

#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/planner.hpp>

namespace gpubench::measure {

bool probe::can_run_on(const gb_device& device) {
  return can_run(device, GB_FORM_ITEM) || can_run(device, GB_FORM_CPU);
}

probe::probe(backend_proxy& backend, const std::vector<std::uint64_t>& buffer_bytes, bool timed)
    : backend_(backend), timed_(timed) {
  const std::uint32_t kinds = backend.device().memory_kinds;
  const gb_memory_kind kind = (kinds & GB_MEMORY_DEVICE) != 0     ? GB_MEMORY_DEVICE
                              : (kinds & GB_MEMORY_MAPPABLE) != 0 ? GB_MEMORY_MAPPABLE
                                                                  : GB_MEMORY_WRAPPED;
  for (const std::uint64_t wanted : buffer_bytes) {
    const std::uint64_t bytes = system::round_up(wanted, system::page_bytes);
    void* wrapped = kind == GB_MEMORY_WRAPPED ? wrapped_.emplace_back(bytes).data() : nullptr;
    buffers_.push_back({{.role = GB_ROLE_SCRATCH, .name = "probe"}, bytes});
    places_.push_back(
        {memory_.emplace_back(backend.allocate(kind, bytes, wrapped)).handle.get(), 0});
    record({{.kind = GB_STEP_FILL, .pattern = 0x1f2e3d4c}, {whole(buffers_.size() - 1)}}, 1);
    run();
  }
}

void probe::set_dispatch(const gb_kernel* code, std::uint64_t items,
                         std::vector<argument> arguments, std::uint64_t iterations) {
  constexpr std::uint32_t usual_group = 256;
  const std::uint32_t group = clamp_to_limit(usual_group, backend_.device().max_group_items);
  record({{.items = {items}, .group = {group}}, std::move(arguments), code}, iterations);
}

void probe::record(step described, std::uint64_t iterations) {
  batch_.reset();
  const planned_step planned =
      read_step(step_.emplace(std::move(described)).view(), buffers_, backend_.device());
  commands_.emplace(backend_, std::span(&planned, 1)).bind(places_);
  batch_ = backend_.record(commands_->commands(), iterations, timed_);
}

}  // namespace gpubench::measure
