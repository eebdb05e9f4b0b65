// The buffers of a case.
#pragma once

#include <gpubench/workload.hpp>

#include "position.hpp"

namespace closest_unit {

struct units {
  gpubench::buffer<position> positions;
  gpubench::buffer<std::uint32_t> teams;
  gpubench::buffer<float> allies;  ///< neighbour_floats for each unit; so is enemies
  gpubench::buffer<float> enemies;
  std::uint32_t team_count;
};

}  // namespace closest_unit
