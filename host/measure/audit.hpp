// A case's first two passes, on two sets of inputs, and what is established from them once.
#pragma once

#include "measure/loaded_case.hpp"

namespace gpubench::measure {

/// Each function throws wrong_result for a step that is unsound.
class audit {
 public:
  audit(calibrated_device& device, const gb_workload* workload,
        const protocol::case_request& request, loaded_case& subject);

  /// Loads inputs, those of another seed where there are any, and runs and checks one pass, which
  /// takes any lazy set-up. Returns how long it took. `timed` is how later single passes will run.
  nanoseconds run_first_pass(bool timed);
  /// If that was on other inputs: to be called after one pass on the case's own, and a read.
  void check_own_pass();
  /// After sampling, as a step may change its ways once it has run a few times. A case that runs
  /// just twice goes without.
  void run_further_passes();
  /// After the round's last pass.
  void check_inputs() const;

  /// If not, the findings are an earlier round's.
  [[nodiscard]] bool is_new() const { return !request_.audited; }

  protocol::audit_findings findings;

 private:
  /// Of all the buffers that `copy` gives data for.
  [[nodiscard]] std::uint64_t digest(std::byte* (guarded_buffer::*copy)() const) const;
  void test_the_check();
  void require_outputs_unread();
  void require_each_pass_to_write();
  void explain_failure_on_other_inputs();

  calibrated_device& device_;
  const gb_workload* workload_;
  protocol::case_request request_;
  loaded_case& subject_;
  bool check_can_fail_ = false;
  nanoseconds check_time_{0};

  /// What the pass on other inputs gave.
  std::uint64_t other_seed_ = 0;
  std::uint64_t other_inputs_ = 0;
  std::uint64_t other_outputs_ = 0;
  std::optional<std::string> other_failure_;
};

}  // namespace gpubench::measure
