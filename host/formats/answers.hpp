// What most people came for: which device is fastest, and from what size a GPU pays.
#pragma once

#include "analysis/result_set.hpp"
#include "formats/sections.hpp"

namespace gpubench::report {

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

struct crossover {
  std::string workload;
  std::string problem;
  std::string device;
  std::string model;
  bool unverified = false;
  crossing kernel;
  std::optional<crossing> with_transfers;
};
GB_JSON_FIELDS(crossover, workload, problem, device, model, unverified, kernel, with_transfers)

/// `together` takes the best of a source's GPUs at each size, and names only the source.
enum class gpu_grouping { apart, together };

/// For each problem and GPU that shares a size with a CPU result of its source.
std::vector<crossover> find_crossovers(const result_set& all,
                                       gpu_grouping grouping = gpu_grouping::apart);

/// "between 1k and 10k"
std::string range_text(const crossing& found);

/// "12.0× faster at 10M"
std::string lead_text(const crossing& found);

/// For each problem and source, the entry with the least kernel time at the largest size.
std::vector<const entry*> find_fastest(const result_set& all);

section fastest_section(const result_set& all);
section crossover_section(const result_set& all);

}  // namespace gpubench::report
