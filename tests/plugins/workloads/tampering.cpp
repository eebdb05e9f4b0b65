// Serves the workload of the plugin TAMPER_PLUGIN with a fault put in, to show that its check sees
// it. TAMPER_BUFFER and TAMPER_ELEMENT name an element to change slightly after each run; a float
// changes by the share TAMPER_SHARE, if that is given.
// TAMPER_MISSING_PASSES makes one iteration stand for max_passes of them, but run that many fewer.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "wrapped_workload.hpp"

namespace {

using gpubench::test::original;

gb_plan plan;
gb_step step;
std::uint64_t passes_per_iteration = 1;

gb_status create(const gb_workload* /*self*/, const gb_case* request, void** state,
                 const gb_plan** planned, const gb_sink* message) {
  const gb_status status = original->create(original, request, state, planned, message);
  if (status != GB_OK) {
    return status;
  }
  plan = **planned;
  *planned = &plan;
  if (const char* missing = std::getenv("TAMPER_MISSING_PASSES")) {
    passes_per_iteration = plan.max_passes;
    step = plan.steps[0];
    step.repeat = plan.max_passes - std::strtoull(missing, nullptr, 10);
    plan.steps = &step;
    plan.max_passes = 1;
  }
  return GB_OK;
}

/// The usual share is 128 ulp: far less than an indexing error makes, and more than rounding does.
template <class T>
void nudge(T& value) {
  const char* given = std::getenv("TAMPER_SHARE");
  const T share = given != nullptr ? static_cast<T>(std::strtod(given, nullptr))
                                   : 128 * std::numeric_limits<T>::epsilon();
  value += share * std::fmax(std::fabs(value), T{1});
}

void corrupt(const gb_buffer& buffer, void* data, std::uint64_t element) {
  if (buffer.element == GB_F32) {
    nudge(static_cast<float*>(data)[element]);
  } else if (buffer.element == GB_F64) {
    nudge(static_cast<double*>(data)[element]);
  } else {
    --static_cast<std::uint32_t*>(data)[element];
  }
}

gb_status prepare_check(void* state, const gb_outcome* outcome, const gb_sink* message) {
  const char* name = std::getenv("TAMPER_BUFFER");
  const char* element = std::getenv("TAMPER_ELEMENT");
  for (std::uint64_t i = 0; name != nullptr && element != nullptr && i < plan.buffer_count; ++i) {
    if (std::strcmp(plan.buffers[i].name, name) == 0) {
      corrupt(plan.buffers[i], const_cast<void*>(outcome->result[i]),
              std::strtoull(element, nullptr, 10));
    }
  }
  static gb_outcome told;
  told = *outcome;
  told.passes *= passes_per_iteration;
  return original->prepare_check(state, &told, message);
}

}  // namespace

const gb_plugin* gpubench_plugin(uint32_t host_major, uint32_t host_minor) {
  return gpubench::test::wrap_workload(host_major, host_minor, [](gb_workload& served) {
    served.create = create;
    served.prepare_check = prepare_check;
  });
}
