// One sweep from many nodes: which cards fall behind their peers, and which are missing.
#pragma once

#include "analysis/result_set.hpp"

namespace gpubench::analysis {

/// A median says which card is the odd one only from this many up.
constexpr std::size_t least_peer_group = 3;

struct slow_card {
  std::string node;
  std::optional<std::string> uuid;
  std::string device;
  std::string model;
  phase_kind phase = phase_kind::kernel;
  std::optional<std::string> case_;  ///< its worst; none when it is behind over all its cases
  double ratio = 0;                  ///< its time over its peers' median
  std::uint64_t peers = 0;
};
GB_JSON_FIELDS(slow_card, node, uuid, device, model, phase, case_, ratio, peers)

struct short_node {
  std::string node;
  std::uint64_t cards = 0;
  std::uint64_t usual_cards = 0;
};
GB_JSON_FIELDS(short_node, node, cards, usual_cards)

struct fleet {
  std::uint64_t nodes = 0;
  std::uint64_t cards_judged = 0;  ///< those with at least two peers; a processor counts as one
  std::vector<slow_card> slow_cards;
  std::vector<short_node> short_nodes;
};
GB_JSON_FIELDS(fleet, nodes, cards_judged, slow_cards, short_nodes)

/// The timed entries of one case on one model. A processor's model includes its thread count.
using peer_group = std::vector<const entry*>;

std::vector<peer_group> find_peer_groups(const result_set& all);

fleet inspect_fleet(const result_set& all);

}  // namespace gpubench::analysis
