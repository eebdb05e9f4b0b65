// One sweep from many nodes.
#include <fmt/format.h>

#include "analysis/fleet.hpp"
#include "base/text/units.hpp"
#include "formats/report_sections.hpp"
#include "stats/samples.hpp"

namespace gpubench::formats {

section_list fleet_sections(const result_set& all) {
  const analysis::fleet found = inspect_fleet(all);
  section slow{"Cards that fall behind their peers"};
  slow.table.columns = {{"node"},        {"UUID"},         {"device"}, {"model"},
                        numeric("time"), numeric("peers"), {"phase"},  {"in"}};
  for (const analysis::slow_card& each : found.slow_cards) {
    slow.table.rows.push_back({each.node, each.uuid.value_or(""), each.device, each.model,
                               change_text(each.ratio), std::to_string(each.peers),
                               name_of(each.phase), each.case_.value_or("most cases")});
  }
  if (found.nodes >= analysis::least_peer_group && found.cards_judged > 0) {
    slow.notes = {fmt::format("{} of {} cards and processors on {}.", found.slow_cards.size(),
                              found.cards_judged, text::counted(found.nodes, "node"))};
  }
  section missing{"Nodes with fewer cards than the rest"};
  missing.table.columns = {{"node"}, numeric("cards"), numeric("usual")};
  for (const auto& [node, cards, usual_cards] : found.short_nodes) {
    missing.table.rows.push_back({node, std::to_string(cards), std::to_string(usual_cards)});
  }
  return {slow, missing};
}

section peer_section(const result_set& all) {
  section part{"Kernel time across cards"};
  part.table.columns = {{"case"},          {"model"},          numeric("cards"), numeric("fastest"),
                        numeric("median"), numeric("slowest"), {"notes"}};
  for (const analysis::peer_group& group : find_peer_groups(all)) {
    std::vector<double> times;
    for (const entry* each : group) {
      times.push_back(each->result->kernel_ns());
    }
    const entry& first = *group[0];
    part.table.rows.push_back(
        {text::joined({first.result->case_, first.label.revision}, " "), first.device->name,
         std::to_string(group.size()), text::duration(std::ranges::min(times)),
         text::duration(stats::median(times)), text::duration(std::ranges::max(times)),
         text::joined(first.cautions())});
  }
  return part;
}

}  // namespace gpubench::formats
