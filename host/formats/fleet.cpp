#include "formats/fleet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/labels.hpp"
#include "base/text/units.hpp"
#include "stats/robust.hpp"
#include "stats/samples.hpp"
#include "stats/spread.hpp"

namespace gpubench::report {
namespace {

constexpr std::size_t least_group = 3;
constexpr double least_lag = 0.03;      ///< in log time; healthy cards of one model differ by less
constexpr double false_alarms = 0.002;  ///< per report and kind of test, were the scatter normal

/// One piece of hardware, through whatever backends it was reached.
using card_key = std::pair<std::string_view, std::string_view>;

card_key card_of(const entry& each) {
  const results::device_record& device = *each.device;
  if (each.on_cpu()) {
    return {device.machine, ""};
  }
  return {device.machine, device.uuid ? *device.uuid : device.pci ? *device.pci : device.id};
}

using peer_group = std::vector<const entry*>;

std::vector<peer_group> peer_groups(const result_set& all) {
  std::map<std::tuple<std::string_view, std::string_view, std::uint64_t>, std::size_t> index;
  std::vector<peer_group> groups;
  for (const entry& each : all.entries) {
    if (each.timed()) {
      const std::uint64_t threads = each.on_cpu() ? each.device->compute_units : 0;
      const std::size_t at =
          index.insert({{each.result->case_, each.device->name, threads}, groups.size()})
              .first->second;
      groups.resize(index.size());
      groups[at].push_back(&each);
    }
  }
  return groups;
}

/// How far one card's log time lies above its peers' median.
struct lag {
  const entry* where;
  double typical;
  double least;  ///< in its fastest round
  double noise;  ///< the scatter that its peers show
  std::size_t peers;
};

std::vector<lag> lags_in(const peer_group& group, results::phase_kind phase) {
  std::vector<lag> lags;
  std::vector<double> medians;
  std::vector<double> round_noise;
  std::set<card_key> cards;
  for (const entry* each : group) {
    const results::phase_time* time = each->result->phase(phase);
    if (time != nullptr && time->median_ns > 0 && cards.insert(card_of(*each)).second) {
      const std::vector<double> rounds = stats::logarithms(time->rounds_ns);
      medians.push_back(std::log(time->median_ns));
      round_noise.push_back(std::sqrt(stats::spread_of(rounds).variance));
      lags.push_back(
          {each, medians.back(), rounds.empty() ? medians.back() : std::ranges::min(rounds)});
    }
  }
  if (lags.size() < least_group) {
    return {};
  }
  const double centre = stats::median(medians);
  const double noise = std::max(stats::robust_deviation(medians), stats::median(round_noise));
  for (lag& each : lags) {
    each = {each.where, each.typical - centre, each.least - centre, noise, lags.size() - 1};
  }
  return lags;
}

/// In standard deviations.
double critical_distance(std::size_t tests) {
  constexpr double nearly_normal = 500;
  return stats::t_exceeded(false_alarms / static_cast<double>(std::max<std::size_t>(tests, 1)),
                           nearly_normal);
}

/// A card's median lag over its cases.
lag overall(const std::vector<lag>& lags) {
  std::vector<double> typical;
  std::vector<double> noise;
  for (const lag& each : lags) {
    typical.push_back(each.typical);
    noise.push_back(each.noise);
  }
  return {lags[0].where, stats::median(typical), 0,
          stats::median(noise) / std::sqrt(static_cast<double>(lags.size())), lags[0].peers};
}

/// Adds to `slow` the cards that it lacks. Returns how many could be judged.
std::size_t find_slow(const std::vector<peer_group>& groups, results::phase_kind phase,
                      std::map<card_key, slow_card>& slow) {
  std::map<card_key, std::vector<lag>> cards;
  std::size_t tests = 0;
  for (const peer_group& group : groups) {
    for (const lag& each : lags_in(group, phase)) {
      cards[card_of(*each.where)].push_back(each);
      ++tests;
    }
  }
  std::map<std::string_view, std::vector<double>> lags_by_model;
  for (const auto& [card, lags] : cards) {
    lags_by_model[lags[0].where->device->name].push_back(overall(lags).typical);
  }
  std::map<std::string_view, double> scatter;
  for (const auto& [model, lags] : lags_by_model) {
    scatter[model] = stats::robust_deviation(lags);
  }
  const double far_for_a_card = critical_distance(cards.size());
  const double far_for_a_case = critical_distance(tests);
  for (const auto& [card, lags] : cards) {
    lag worst = overall(lags);
    const double noise = std::max(worst.noise, scatter[worst.where->device->name]);
    const bool in_all = worst.typical > std::max(least_lag, far_for_a_card * noise);
    bool in_one = false;
    for (const lag& each : lags) {
      if (!in_all && each.least > std::max(least_lag, far_for_a_case * each.noise) &&
          (!in_one || each.typical > worst.typical)) {
        worst = each;
        in_one = true;
      }
    }
    if (in_all || in_one) {
      const results::device_record& device = *worst.where->device;
      slow.insert({card,
                   {device.machine, device.uuid, device.id, device.name, phase,
                    in_one ? std::optional(worst.where->result->case_) : std::nullopt,
                    std::exp(worst.typical), worst.peers}});
    }
  }
  return cards.size();
}

/// A card shows under several backends, so a node has as many as its richest backend lists.
std::map<std::string_view, std::uint64_t> count_cards(const result_set& all) {
  std::map<std::string_view, std::uint64_t> cards;
  for (const input& file : all.inputs) {
    for (const results::machine_record& machine : file.content->machines) {
      cards.emplace(machine.name, 0);
    }
    std::map<card_key, std::uint64_t> by_backend;
    for (const results::device_record& device : file.content->devices) {
      if (device.kind != results::device_kind::cpu) {
        std::uint64_t& most = cards[device.machine];
        most = std::max(most, ++by_backend[{device.machine, device.backend}]);
      }
    }
  }
  return cards;
}

}  // namespace

fleet inspect_fleet(const result_set& all) {
  const auto cards = count_cards(all);
  fleet found{cards.size()};

  const std::vector<peer_group> groups = peer_groups(all);
  std::map<card_key, slow_card> slow;
  found.cards_judged = find_slow(groups, results::phase_kind::kernel, slow);
  find_slow(groups, results::phase_kind::total, slow);  // a narrow link shows only here
  for (const auto& [card, finding] : slow) {
    found.slow_cards.push_back(finding);
  }

  std::map<std::uint64_t, std::size_t> nodes_with;
  std::pair<std::size_t, std::uint64_t> usual;
  for (const auto& [node, count] : cards) {
    usual = std::max(usual, {++nodes_with[count], count});
  }
  for (const auto& [node, count] : cards) {
    if (count < usual.second) {
      found.short_nodes.push_back({std::string(node), count, usual.second});
    }
  }
  return found;
}

page fleet_sections(const fleet& found) {
  constexpr auto right = text::align::right;
  section slow{"Cards that fall behind their peers",
               {{{"node"},
                 {"UUID"},
                 {"device"},
                 {"model"},
                 {"time", right},
                 {"peers", right},
                 {"phase"},
                 {"in"}}}};
  for (const slow_card& each : found.slow_cards) {
    slow.table.rows.push_back({each.node, each.uuid.value_or(""), each.device, each.model,
                               fmt::format("{:+.1f}%", 100 * (each.ratio - 1)),
                               std::to_string(each.peers), name_of(each.phase),
                               each.case_.value_or("most cases")});
  }
  if (found.nodes >= least_group && found.cards_judged > 0) {
    slow.notes.push_back(fmt::format("{} of {} cards and processors on {}.",
                                     found.slow_cards.size(), found.cards_judged,
                                     text::counted(found.nodes, "node")));
  }
  section missing{"Nodes with fewer cards than the rest",
                  {{{"node"}, {"cards", right}, {"usual", right}}}};
  for (const short_node& each : found.short_nodes) {
    missing.table.rows.push_back(
        {each.node, std::to_string(each.cards), std::to_string(each.usual_cards)});
  }
  return {slow, missing};
}

section peer_section(const result_set& all) {
  constexpr auto right = text::align::right;
  section part{"Kernel time across cards",
               {{{"case"},
                 {"model"},
                 {"cards", right},
                 {"fastest", right},
                 {"median", right},
                 {"slowest", right},
                 {"notes"}}}};
  for (const peer_group& group : peer_groups(all)) {
    std::vector<double> times;
    for (const entry* each : group) {
      times.push_back(each->result->kernel_ns());
    }
    const entry& first = *group[0];
    const bool unverified = first.result->is_unverified();
    part.table.rows.push_back(
        {first.result->case_, first.device->name, std::to_string(group.size()),
         text::duration(std::ranges::min(times)), text::duration(stats::median(times)),
         text::duration(std::ranges::max(times)),
         text::joined({unverified ? "unverified" : "", first.device->software ? "software" : ""})});
  }
  return part;
}

}  // namespace gpubench::report
