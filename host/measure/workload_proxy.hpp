// One case's state in its workload: the C functions, on all cores, with exceptions.
#pragma once

#include <gpubench/workload.h>

#include "measure/backend_proxy.hpp"
#include "measure/plan.hpp"

namespace gpubench::measure {

struct judgement {
  results::verification_record verification;
  std::optional<std::string> first_mismatch;  ///< with its index and values
  bool is_unwritten = false;                  ///< that element holds the poison
  std::vector<double> max_abs_errors;         ///< by buffer
};

class workload_proxy {
 public:
  /// `device` must outlive it.
  workload_proxy(const gb_workload* workload, const protocol::case_request& request,
                 const gb_device& device);

  [[nodiscard]] std::uint64_t seed() const { return request_.seed; }
  [[nodiscard]] const case_plan& plan() const { return plan_; }
  [[nodiscard]] bool has_check() const { return (table_.flags & GB_WORKLOAD_UNCHECKED) == 0; }

  /// With `chunk`, in ranges of that many elements.
  void fill(std::size_t buffer, std::byte* data, std::optional<std::uint64_t> chunk = {}) const;

  /// Lets the workload build what its checks share. `check` does this first.
  void prepare_check(const gb_outcome& outcome) const;
  /// Has the workload judge every output element.
  [[nodiscard]] judgement check(const gb_outcome& outcome) const;

  /// After `check`: judges part of a buffer again, on this thread. The poison is never right, and a
  /// NaN that the reference also gives is, whatever the workload says.
  [[nodiscard]] gb_verdict check_range(const gb_outcome& outcome, std::size_t buffer,
                                       std::uint64_t begin, std::uint64_t end) const;
  /// After a check that passed: adds to `metrics` and returns the work that was done.
  gb_work finish(const gb_outcome& outcome, std::map<std::string, double>& metrics) const;

 private:
  [[nodiscard]] gb_verdict check_buffer(const gb_outcome& outcome, std::size_t buffer) const;

  gb_workload table_;
  std::string variant_;
  abi_settings settings_;
  gb_case request_;
  owned<void> state_;
  case_plan plan_;
};

}  // namespace gpubench::measure
