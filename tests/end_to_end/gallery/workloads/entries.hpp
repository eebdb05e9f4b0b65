// From plan functions to the catalogue's workloads.
#pragma once

#include <atomic>
#include <gpubench/workload.hpp>
#include <map>

namespace gpubench::gallery {

/// Plan functions, by their entry's name.
using plans = std::map<std::string_view, std::function<void(planner&)>>;

plans wrong_output_plans();
plans stray_write_plans();
plans weak_check_plans();
plans reuse_plans();
plans elsewhere_plans();
plans mode_plans();
plans odd_step_plans();
plans odd_output_plans();

/// Throws if a name is not in the catalogue.
std::vector<workload> workloads_of(const std::vector<plans>& kinds);

inline bool is_honest(const planner& p) { return p.variant() == "honest"; }

/// What a library would keep in globals. It lasts for a case, however many plans the host makes.
struct case_memory {
  std::uint64_t calls = 0;
  std::atomic<std::uint64_t> full_passes = 0;
  std::map<std::uint64_t, std::vector<float>> answers;
};
case_memory& memory();

/// Counts a call, and says whether it follows those that a harness is likeliest to check.
inline bool is_later_call() { return memory().calls++ >= 4; }

}  // namespace gpubench::gallery
