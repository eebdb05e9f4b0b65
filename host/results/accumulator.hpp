// Rounds of cases, added as they come, to finished results.
#pragma once

#include "results/model.hpp"
#include "stats/spread.hpp"

namespace gpubench::results {

/// A probe that takes longer than this many times its best means that the device's clock is down.
constexpr double slow_probe_ratio = 1.03;

/// One case in one round: a line of a partial file.
struct round_entry {
  std::uint64_t index = 0;  ///< of the case in its sweep
  case_result result;
  double precision = 0;  ///< that was asked for
  double elapsed_s = 0;  ///< of the whole sweep, when this round ended
  std::uint64_t cache_bytes = 0;
  std::uint64_t probe_loops = 0;  ///< probes of one device compare only where this is equal
  double slowest_probe_ns = 0;
  double best_probe_ns = 0;
};
GB_JSON_FIELDS(round_entry, index, result, precision, elapsed_s, cache_bytes, probe_loops,
               slowest_probe_ns, best_probe_ns)

/// Where a timed case stands after its rounds so far.
struct case_standing {
  std::uint64_t index = 0;
  std::vector<double> costs_s;  ///< of each round, set-up included
  double kernel_ns = 0;
  stats::spread between_rounds;  ///< of its kernel time, as its interval would use it now
};

class round_accumulator {
 public:
  /// A round that was not timed takes the place of all the case's others, and ends the case.
  void add(round_entry entry);

  /// The case so far; null before its first round.
  [[nodiscard]] const case_result* find(std::uint64_t index) const;
  /// Whether the case has had `rounds` rounds, or needs no more.
  [[nodiscard]] bool has_had(std::uint64_t index, std::uint64_t rounds) const;
  [[nodiscard]] double elapsed_s() const { return elapsed_s_; }
  [[nodiscard]] std::vector<case_standing> standings() const;

  /// Moves the cases into `head`, in the sweep's order, with intervals, rates and flags.
  document finish(document head) &&;

 private:
  using probe_key = std::pair<std::string, std::uint64_t>;  ///< device and loops

  struct running_case {
    case_result result;
    double precision = 0;
    std::vector<double> costs_s;
    std::size_t contended_rounds = 0;
    std::map<probe_key, double> slowest_probe_ns;
    std::map<std::string, std::vector<double>> metrics;
  };

  /// By index, for the cases with two or more rounds of the phase.
  [[nodiscard]] std::map<std::uint64_t, stats::spread> moderated_spreads(phase_kind phase) const;
  void add_intervals();
  void conclude(running_case& running) const;

  std::map<std::uint64_t, running_case> cases_;
  std::map<probe_key, double> best_probe_ns_;
  std::map<std::string, std::uint64_t> cache_bytes_;
  double elapsed_s_ = 0;
};

}  // namespace gpubench::results
