// One sweep from many nodes: which cards fall behind their peers, and which are missing.
#pragma once

#include "analysis/result_set.hpp"
#include "formats/sections.hpp"

namespace gpubench::report {

struct slow_card {
  std::string node;
  std::optional<std::string> uuid;
  std::string device;
  std::string model;
  results::phase_kind phase = results::phase_kind::kernel;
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

/// Peers are cards of one model that ran one case.
fleet inspect_fleet(const result_set& all);

/// Nothing for a single node whose cards are all in step.
page fleet_sections(const fleet& found);

/// For each case and model, how its kernel time spreads over the cards.
section peer_section(const result_set& all);

}  // namespace gpubench::report
