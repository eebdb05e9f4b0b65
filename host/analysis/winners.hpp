// Which result is fastest, and from what size a GPU beats the CPU.
#pragma once

#include "analysis/result_set.hpp"

namespace gpubench::analysis {

/// One source's timed entries of one problem at all its sizes, the smallest first. Never empty.
using size_series = std::vector<const entry*>;

/// Leaves out transfers and launch tests, which describe a device: nobody asks where to run them.
std::vector<size_series> find_series(const result_set& all);

/// The least kernel time at the largest size.
const entry& fastest_of(const size_series& series);

BOOST_DEFINE_ENUM_CLASS(crossing_kind,
                        always,   // the GPU wins at every size measured
                        between,  // it starts to win between `from` and `to`, and goes on winning
                        only,     // it wins at some sizes from `from` to `to`, not at the largest
                        never)    // it wins nowhere

/// How a GPU's best result fares against the CPU's best, over the sizes that both have.
struct crossing {
  crossing_kind wins = crossing_kind::never;
  std::uint64_t from = 0;  ///< for `always` and `never`, the sizes measured
  std::uint64_t to = 0;
  std::uint64_t largest_size = 0;
  double speedup = 0;         ///< at the largest size
  bool within_noise = false;  ///< at the largest size, the two intervals overlap
  results::memory_mode memory = results::memory_mode::copy;  ///< the GPU's best there
};
GB_JSON_FIELDS(crossing, wins, from, to, largest_size, speedup, within_noise, memory)

/// Of the best GPU result in `series` at each size. None where the CPU has none of those sizes.
std::optional<crossing> find_crossing(const size_series& series, phase_kind phase);

struct crossover {
  std::string workload;
  std::string problem;
  std::string device;
  std::string model;
  bool unverified = false;  ///< any of the GPU's results is; so with the next
  bool looser_tolerance = false;
  crossing kernel;
  std::optional<crossing> with_transfers;
};
GB_JSON_FIELDS(crossover, workload, problem, device, model, unverified, looser_tolerance, kernel,
               with_transfers)

/// For each series, and each GPU in it that has a crossing.
std::vector<crossover> find_crossovers(const result_set& all);

}  // namespace gpubench::analysis
