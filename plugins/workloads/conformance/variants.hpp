// The plan of each variant; workload.cpp says what each one shows.
#pragma once

#include <gpubench/cpp/limits.hpp>
#include <gpubench/cpp/planner.hpp>

namespace gpubench::conformance {

void plan_floats(planner& p);
void plan_doubles(planner& p);
void plan_integers(planner& p);
void plan_atomics(planner& p);
void plan_shared_atomics(planner& p);

void plan_places(planner& p);
void plan_group_places(planner& p);
void plan_many_groups(planner& p);
void plan_large_binding(planner& p);

void plan_ordering(planner& p);
void plan_ranges(planner& p);
void plan_timestamps(planner& p);

void plan_opencl_source(planner& p);
void plan_glsl_source(planner& p);
void plan_cuda_source(planner& p);

using word = std::uint32_t;

/// A generator of integers whose every bit is random.
template <class T>
T random_bits(draw random) {
  return static_cast<T>(random.bits);
}

/// Expects of `output` what `simulate()` returns, which runs once for each set of checks. One plan
/// may call it for several buffers.
class simulation {
 public:
  explicit simulation(planner& p) : planner_(p) {
    p.prepare_check([runs = runs_] {
      for (const auto& run : *runs) {
        run();
      }
    });
  }

  template <class T, class Simulate>
  void expect(buffer<T> output, const Simulate& simulate) {
    const auto wanted = std::make_shared<std::vector<T>>();
    runs_->emplace_back([=] { *wanted = simulate(); });
    planner_.expect(output, [=](std::uint64_t i) { return exactly(wanted->at(i)); });
  }

 private:
  using run_list = std::vector<std::function<void()>>;
  planner& planner_;
  std::shared_ptr<run_list> runs_ = std::make_shared<run_list>();
};

/// A copy of a buffer as it was filled.
template <class T>
std::vector<T> initial_copy(const buffer<T>& filled) {
  return {filled.initial().begin(), filled.initial().end()};
}

/// A count as a kernel's value.
inline std::uint32_t as_value(std::uint64_t count) {
  if (count >= 1U << 24U) {
    throw unsupported("conformance is for small sizes; " + std::to_string(count) + " is too many");
  }
  return static_cast<std::uint32_t>(count);
}

}  // namespace gpubench::conformance
