// Judging each result against what a profile showed that its device can do.
#pragma once

#include <span>

#include "results/model.hpp"

namespace gpubench::report {

struct entry;

/// `cache`: memory would bind it, but it fits in cache, where no ceiling is known.
BOOST_DEFINE_ENUM_CLASS(bound_kind, memory, compute, launch, cache)

/// The best that one device did, under one set of backend options.
struct ceilings {
  std::optional<double> bytes_per_s;          ///< from results that do not fit in cache
  std::map<std::string, double> flops_per_s;  ///< by element type
  std::optional<double> launch_ns;
};
GB_JSON_FIELDS(ceilings, bytes_per_s, flops_per_s, launch_ns)

struct roofline_place {
  std::size_t roof = 0;  ///< index of the ceilings that it was judged against
  std::optional<double> flops_per_byte;
  std::optional<bound_kind> bound;  ///< none when the profile lacks a ceiling that may be the one
  std::optional<double> share;      ///< of that ceiling

  /// From the share that prints as 101%.
  [[nodiscard]] bool above_ceiling() const { return share.value_or(0) >= 1.005; }
};

/// Finds each device's ceilings among `entries` and gives every timed entry its place. A device
/// without a profile of its own takes that of the same model and backend in another source.
std::vector<ceilings> place_under_roofs(std::span<entry> entries);

}  // namespace gpubench::report
