#include "analysis/fleet.hpp"

#include <cmath>
#include <ranges>
#include <set>

#include "results/device_model.hpp"
#include "stats/samples.hpp"
#include "stats/spread.hpp"

namespace gpubench::analysis {
namespace {

constexpr double least_excess = 0.03;   ///< in log time; healthy cards of one model differ by less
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

/// How far one card's log time lies above its peers' median.
struct excess {
  const entry* where;
  double of_median;
  double of_fastest_round;
  double noise;  ///< the scatter that its peers show
  std::size_t peers;
};

std::vector<excess> excesses_in(const peer_group& group, phase_kind phase) {
  peer_group members;  // one for each card
  std::set<card_key> cards;
  std::vector<double> log_medians;
  std::vector<double> round_noise;
  for (const entry* each : group) {
    const phase_time* time = each->result->phase(phase);
    if (time != nullptr && time->median_ns > 0 && cards.insert(card_of(*each)).second) {
      members.push_back(each);
      log_medians.push_back(std::log(time->median_ns));
      round_noise.push_back(
          std::sqrt(stats::spread_of(stats::logarithms(time->rounds_ns)).variance));
    }
  }
  if (members.size() < least_peer_group) {
    return {};
  }
  const double centre = stats::median(log_medians);
  const double noise = std::max(stats::scaled_mad(log_medians), stats::median(round_noise));
  std::vector<excess> found;
  for (const entry* each : members) {
    const phase_time& time = *each->result->phase(phase);
    const double least_ns =
        time.rounds_ns.empty() ? time.median_ns : std::ranges::min(time.rounds_ns);
    found.push_back({.where = each,
                     .of_median = std::log(time.median_ns) - centre,
                     .of_fastest_round = std::log(least_ns) - centre,
                     .noise = noise,
                     .peers = members.size() - 1});
  }
  return found;
}

/// The least excess that counts among so many tests, by Bonferroni's correction.
double critical_excess(double noise, std::size_t tests) {
  constexpr double nearly_normal_dof = 500;
  const double tail = false_alarms / static_cast<double>(tests);
  return std::max(least_excess, stats::t_exceeded(tail, nearly_normal_dof) * noise);
}

double median_of(const std::vector<excess>& cases, double excess::* field) {
  std::vector<double> values(cases.size());
  std::ranges::transform(cases, values.begin(), std::mem_fn(field));
  return stats::median(values);
}

slow_card slow_in(const excess& found, phase_kind phase) {
  const results::device_record& device = *found.where->device;
  return {.node = device.machine,
          .uuid = device.uuid,
          .device = device.id,
          .model = device.name,
          .phase = phase,
          .case_ = found.where->result->case_,
          .ratio = std::exp(found.of_median),
          .peers = found.peers};
}

/// Adds to `slow` the cards that it lacks: those whose median excess over their cases stands out,
/// or that are behind in every round of one case. Returns how many could be judged.
std::size_t find_slow(const std::vector<peer_group>& groups, phase_kind phase,
                      std::map<card_key, slow_card>& slow) {
  std::map<card_key, std::vector<excess>> cards;
  std::size_t tests = 0;
  for (const peer_group& group : groups) {
    for (const excess& each : excesses_in(group, phase)) {
      cards[card_of(*each.where)].push_back(each);
      ++tests;
    }
  }
  std::map<std::string, std::vector<double>> by_model;
  for (const auto& [card, cases] : cards) {
    by_model[results::device_model(cases[0].where->device->name)].push_back(
        median_of(cases, &excess::of_median));
  }
  std::map<std::string, double> model_scatter;
  for (const auto& [model, medians] : by_model) {
    model_scatter[model] = stats::scaled_mad(medians);
  }
  for (auto& [card, cases] : cards) {
    const double overall = median_of(cases, &excess::of_median);
    const double noise =
        std::max(median_of(cases, &excess::noise) / std::sqrt(cases.size()),
                 model_scatter[results::device_model(cases[0].where->device->name)]);
    if (overall > critical_excess(noise, cards.size())) {
      slow_card found = slow_in(cases[0], phase);
      found.case_.reset();
      found.ratio = std::exp(overall);
      slow.emplace(card, found);
    }
    std::erase_if(cases, [&](const excess& each) {
      return each.of_fastest_round <= critical_excess(each.noise, tests);
    });
    if (!cases.empty()) {
      slow.emplace(card, slow_in(std::ranges::max(cases, {}, &excess::of_median), phase));
    }
  }
  return cards.size();
}

/// A card shows under several backends, so a node has as many as its richest backend lists.
std::map<std::string_view, std::uint64_t> count_cards(const result_set& all) {
  std::map<std::string_view, std::uint64_t> cards;
  for (const results::machine_record& machine : all.machines) {
    cards.emplace(machine.name, 0);
  }
  std::map<card_key, std::set<std::string_view>> by_backend;
  for (const results::device_record& device : all.devices) {
    if (device.kind != results::device_kind::cpu) {
      auto& ids = by_backend[{device.machine, device.backend}];
      ids.insert(device.id);
      cards[device.machine] = std::max<std::uint64_t>(cards[device.machine], ids.size());
    }
  }
  return cards;
}

}  // namespace

std::vector<peer_group> find_peer_groups(const result_set& all) {
  return group_by(all.entries, &entry::timed, [](const entry& each) {
    // Unlike `compare`, peers need one revision and one content of each input.
    results::case_key key = each.key.across_devices();
    key.problem = each.key.problem;
    const std::uint64_t threads = each.on_cpu() ? each.device->compute_units : 0;
    return std::tuple(std::move(key), results::device_model(each.device->name), threads);
  });
}

fleet inspect_fleet(const result_set& all) {
  const auto cards = count_cards(all);
  fleet found{.nodes = cards.size()};

  std::set<card_key> measured;
  std::ranges::transform(all.entries, std::inserter(measured, measured.end()), card_of);
  const auto groups =
      measured.size() < least_peer_group ? std::vector<peer_group>() : find_peer_groups(all);
  std::map<card_key, slow_card> slow;
  found.cards_judged = find_slow(groups, phase_kind::kernel, slow);
  find_slow(groups, phase_kind::total, slow);  // a narrow link shows only here
  found.slow_cards.append_range(std::views::values(slow));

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

}  // namespace gpubench::analysis
