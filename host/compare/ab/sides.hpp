// The two sides of `ab`, and which case of one goes with which of the other.
#pragma once

#include "sweep/cases.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::ab {

/// A plugin folder, or values for variant, backend, device, memory, cache or any parameter.
struct side_request {
  std::optional<std::filesystem::path> folder;
  std::vector<config::typed_setting> selector;
};

/// A selector's keys and values, folded.
using selector_values = std::map<std::string, std::string>;

struct side {
  side(const side_request& request, const config::sweep_config& config, config::overrides given);
  side(const side&) = delete;
  side& operator=(const side&) = delete;
  ~side() = default;

  selector_values selected;
  sweep::plugin_index plugins;
  sweep::case_list list;
};

/// One of the two is null for a case that the other side lacks.
using case_pair = std::array<const sweep::sweep_case*, 2>;

/// Pairs the cases that differ only in what the selectors set. Throws bad_input where that leaves a
/// choice, as between several devices of one backend.
std::vector<case_pair> pair_cases(const side& a, const side& b);

}  // namespace gpubench::ab
