#include "measure/probe.hpp"

#include <algorithm>
#include <bit>
#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/planner.hpp>

#include "touch.kernel.h"

namespace gpubench::measure {

constexpr std::uint64_t touched_item_bytes = 16;

bool probe::can_run_on(const gb_device& device) {
  return can_run(device, GB_FORM_ITEM) || can_run(device, GB_FORM_CPU);
}

std::uint64_t probe::items_for(const backend_proxy& backend, std::uint64_t most,
                               std::uint64_t item_operations) {
  constexpr double longest_s = 0.01;
  constexpr std::uint64_t least = 1024;
  const auto operations = static_cast<std::uint64_t>(longest_s * backend.operations_per_s());
  return operations == 0 ? most
                         : std::clamp(std::bit_floor(operations / item_operations), least, most);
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
    gb_memory* memory = memory_.emplace_back(backend.allocate(kind, bytes, wrapped)).handle.get();
    places_.push_back({.memory = memory, .data_bytes = bytes, .total_bytes = bytes});
    set_steps({{{.kind = GB_STEP_FILL, .pattern = 0x1f2e3d4c}, {whole(places_.size() - 1)}}});
    run();
  }
}

probe::probe(backend_proxy& backend, std::vector<placement> places)
    : backend_(backend), places_(std::move(places)) {
  for (placement& each : places_) {
    each.data_bytes = system::round_up(each.data_bytes, touched_item_bytes);
  }
}

step probe::dispatch(const gb_kernel* code, std::uint64_t items,
                     std::vector<argument> arguments) const {
  constexpr std::uint32_t usual_group = 256;
  const std::uint32_t group = clamp_to_limit(usual_group, backend_.device().max_group_items);
  return {{.items = {items}, .group = {group}}, std::move(arguments), code};
}

void probe::set_touch(std::uint32_t change) {
  std::vector<step> steps;
  steps.reserve(places_.size());
  for (std::uint64_t i = 0; i < places_.size(); ++i) {
    steps.push_back(dispatch(touch_kernel(), places_[i].data_bytes / touched_item_bytes,
                             {change, whole(i).per_item(touched_item_bytes)}));
  }
  set_pass(std::move(steps), 1, {});
}

void probe::set_steps(std::vector<step> steps, std::uint64_t iterations) {
  set_pass(std::move(steps), iterations, {.cuts = cut_list{}});
}

void probe::set_pass(std::vector<step> steps, std::uint64_t iterations, pass_options options) {
  pass_.reset();
  iterations_ = iterations;
  steps_ = std::move(steps);
  std::vector<planned_buffer> buffers(places_.size());
  std::ranges::transform(places_, buffers.begin(), [](const placement& each) {
    return planned_buffer{{.role = GB_ROLE_SCRATCH, .name = "probe"}, each.data_bytes};
  });
  planned_.resize(steps_.size());
  std::ranges::transform(steps_, planned_.begin(), [&](step& each) {
    return read_step(each.view(), buffers, backend_.device());
  });
  pass_.emplace(backend_, planned_, std::move(options)).bind(places_);
  pass_->prepare(iterations, timed_);
}

}  // namespace gpubench::measure
