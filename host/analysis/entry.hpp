// One result, with all that a report derives for it.
#pragma once

#include "results/case_key.hpp"
#include "results/flags.hpp"

namespace gpubench::analysis {

using results::case_result;
using results::phase_kind;
using results::phase_time;

/// `cache`: memory would bind it, but it fits in cache, where no ceiling is known.
BOOST_DEFINE_ENUM_CLASS(bound_kind, memory, compute, launch, cache)

/// Empty where the device has no profile.
struct roofline_point {
  std::optional<std::size_t> roof;  ///< index of the ceilings that it was judged against
  std::optional<double> flops_per_byte;
  std::optional<bound_kind> bound;  ///< none when the profile lacks a ceiling that may be the one
  std::optional<double> share;      ///< of that ceiling

  /// From the share that prints as 101%.
  [[nodiscard]] bool above_ceiling() const { return share.value_or(0) >= 1.005; }
};

/// The parts of a case's key as text. With the workload, the size and the memory mode, they tell
/// any two cases of a report apart.
struct case_labels {
  std::string problem;   ///< "type=f32 cache=cold revision=2"
  std::string revision;  ///< its end: "revision=2 image#5f3a09c1", as far as the report has others
  std::string variant;   ///< "tuned group=64"
  std::string place;     ///< "node7 cpu-threaded:0 threads=2 samples=50"
};

struct rate {
  double per_s;
  const char* unit;
};

struct entry {
  const case_result* result;
  const results::device_record* device;
  std::size_t source;
  results::case_key key;
  case_labels label;
  /// Among the entries with its problem, cache mode and source; null where there is none.
  const entry* reference = nullptr;
  std::array<const entry*, enumerators<phase_kind>().size()> best_cpu_by_phase{};
  bool looser_tolerance = false;  ///< than the strictest of those entries
  roofline_point roofline;

  [[nodiscard]] bool timed() const { return results::was_timed(result->status); }
  [[nodiscard]] bool on_cpu() const { return device->kind == results::device_kind::cpu; }
  /// Its problem but for the size, and its cache mode: what a chart against size shows.
  [[nodiscard]] auto problem_at_any_size() const {
    const auto& [workload, revision, params, input_hashes, size] = key.problem;
    return std::tie(workload, revision, params, input_hashes, key.place.cache);
  }

  /// Null unless it is above zero. Where only the kernel was timed on the CPU, that is its total
  /// too: its data does not move.
  [[nodiscard]] const phase_time* time(phase_kind phase) const;
  [[nodiscard]] const entry* best_cpu(phase_kind phase) const {
    return best_cpu_by_phase[static_cast<std::size_t>(phase)];
  }
  /// None unless both have a time. `other` may be null.
  [[nodiscard]] std::optional<double> speedup_over(const entry* other, phase_kind phase) const;
  [[nodiscard]] std::optional<double> over_reference(phase_kind phase = phase_kind::kernel) const {
    return speedup_over(reference, phase);
  }
  [[nodiscard]] std::optional<double> over_best_cpu(phase_kind phase = phase_kind::kernel) const {
    return speedup_over(best_cpu(phase), phase);
  }

  /// The rate that says most about the result: of flops, of bytes or of items.
  [[nodiscard]] std::optional<rate> headline_rate() const;
  /// `unverified`, `looser_tolerance` and `software`, where they apply: these go with its figures.
  [[nodiscard]] std::vector<std::string> cautions() const;
  /// Those, `above_ceiling` and the result's flags.
  [[nodiscard]] std::vector<std::string> marks() const;
};

/// "FLOP/s" for a floating-point element type, and "OP/s" for any other.
const char* flop_unit(std::string_view arithmetic);

}  // namespace gpubench::analysis
