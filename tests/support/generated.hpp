// Made-up results whose truth is known, for the tests and benchmarks of report, compare and merge.
#pragma once

#include <random>

#include "results/model.hpp"
#include "support/process.hpp"

namespace gpubench::test {

/// One machine's file, with the devices plain:0 (the reference), threads:0 and api:0 (a GPU).
results::document empty_run(const std::string& machine = "node");

/// Adds a GPU of the same model on the same backend, and returns its id.
std::string add_gpu(results::document& run);

/// Adds an ok result with this kernel time in each round, which moves 12 bytes and does 1 flop for
/// each item, in one launch.
results::case_result& add_result(results::document& run, const std::string& workload,
                                 std::uint64_t size, const std::string& device,
                                 const std::vector<double>& rounds_ns,
                                 const std::string& variant = "baseline");

/// Its interval reaches from the fastest round to the slowest.
void set_phase(results::case_result& result, results::phase_kind phase,
               const std::vector<double>& rounds_ns);

void set_failure(results::case_result& result, results::case_status status,
                 const std::string& reason);

/// Log-normal noise from a seed.
class noise {
 public:
  explicit noise(std::uint64_t seed) : engine_(seed) {}
  double factor(double deviation);
  std::vector<double> rounds(double ns, double deviation, std::size_t count = 3);

 private:
  std::mt19937_64 engine_;
};

/// `cases` results with all five phases, over workloads, sizes, variants and the three devices.
results::document large_run(std::size_t cases);

/// Six cases on each GPU. Nodes differ by 1%, and so do rounds.
results::document node_run(const std::string& name, noise& random, double slowdown = 1,
                           int gpus = 1);

/// Returns the file's path.
std::string save(const scratch_dir& folder, const std::string& name, const results::document& run);

}  // namespace gpubench::test
