// A workload's plan, read into the host's terms and found to make sense.
#pragma once

#include <gpubench/device.h>
#include <gpubench/plan.h>

#include <gpubench/cpp/element.hpp>

#include "results/model.hpp"

namespace gpubench::measure {

struct planned_buffer : gb_buffer {
  std::uint64_t bytes = 0;

  [[nodiscard]] bool is_filled() const { return role == GB_ROLE_INPUT || role == GB_ROLE_INOUT; }
  [[nodiscard]] bool is_checked() const { return role == GB_ROLE_OUTPUT || role == GB_ROLE_INOUT; }
};

/// A step with every default filled in.
struct planned_step : gb_step {
  std::vector<gb_argument> slots;
  gb_kernel code{};  ///< for a dispatch, with the form that the device will run
  gb_form form{};
};

/// It points into the workload's state.
struct case_plan {
  std::vector<planned_buffer> buffers;
  std::vector<planned_step> steps;
  gb_work work{};
  std::uint64_t max_passes = UINT64_MAX;
  std::uint64_t timestamp_pairs = 0;
  results::tuning_map tuning;
  const char* profile = nullptr;

  [[nodiscard]] bool has_native_step() const;
  /// Whether a native step may wait for the device, or work outside the backend's queue.
  [[nodiscard]] bool has_blocking_step() const;
  /// Whether both have the same buffers and steps, as far as data shows.
  [[nodiscard]] bool is_like(const case_plan& other) const;
};

/// Throws `unsupported` for a type that needs a newer host.
const element_type& type_of(gb_element element);

/// Throws `unsupported` for what the device or this host lacks, and std::invalid_argument for
/// nonsense.
case_plan read_plan(const gb_plan* given, const gb_device& device);

/// The same for one step.
planned_step read_step(const gb_step& given, const std::vector<planned_buffer>& buffers,
                       const gb_device& device);

}  // namespace gpubench::measure
