// Putting results files in order, and following each case through them.
#pragma once

#include "results/merge.hpp"

namespace gpubench::history {

/// One result of a case, with where it ran.
struct sighting {
  std::size_t run;
  const results::case_result* result;
  const results::device_record* device;
  const results::machine_record* machine;  ///< null if the file does not describe it
};

struct track {
  std::string id;
  std::string machine;
  std::vector<sighting> sightings;  ///< one for each run at most
};

/// Points into the files that it was made from.
struct timeline {
  std::vector<const results::named_document*> runs;
  std::vector<track> tracks;
  std::vector<std::string> warnings;
};

/// Runs go by their starting times, and else stay in the order given. A copy of a run is left out.
timeline make_timeline(const std::vector<results::named_document>& files);

}  // namespace gpubench::history
