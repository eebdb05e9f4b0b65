#include "sweep/adaptive_rounds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "results/flags.hpp"
#include "stats/samples.hpp"

namespace gpubench::sweep {
namespace {

using results::case_standing;

/// Beyond this, a further round narrows the interval by under 3%.
constexpr std::uint64_t most_rounds = 20;

/// A round samples for this share of `max_time`: 20 or so of the shortest batches, by default.
constexpr double round_share = 0.25;

/// What a case gives to the extra rounds, in `max_time`s. Its base rounds save up to 2.25, but most
/// cases stop early anyway: the default sweep saves 0.65 for each, and half of that pays for the
/// first round's audit.
constexpr double saved_share = 0.3;

/// A sweep of a few cases saves next to nothing, and has no other cases to steady its spreads. It
/// may take this many `max_time`s, which by default pays for ten rounds on a driver that compiles.
/// That is for processors: a GPU's rounds agree better, and each costs it a second to start.
constexpr double least_budget_share = 30;
constexpr seconds most_least_budget{3};

/// An interval is narrow enough at this many `precision`s: safely short of being flagged noisy.
constexpr double settled_precisions = 3;

/// Stopping on a spread that is known less well would keep the lucky underestimates, and the
/// intervals would lose their coverage.
constexpr double least_settled_dof = 7;

/// Where time is short, a case that only lacks those gets this share of what a wide interval does.
constexpr double share_if_narrow = 0.25;

bool has_fixed_counts(const protocol::sampling& how) { return how.samples || how.warmup; }

/// Its claim on the time: 0 if it is settled.
double weight_of(const case_standing& each, const protocol::sampling& how) {
  if (has_fixed_counts(how)) {
    return 0;
  }
  const bool is_wide = stats::median_margin(each.costs_s.size(), each.between_rounds) >
                       std::log1p(settled_precisions * how.precision);
  return is_wide ? 1 : each.between_rounds.dof < least_settled_dof ? share_if_narrow : 0;
}

double unspent_budget_s(std::span<const case_standing> cases,
                        std::span<const protocol::sampling> asked, bool on_processor) {
  seconds saved{0};
  seconds least{0};
  double spent_s = 0;
  for (const case_standing& each : cases) {
    const protocol::sampling& how = asked[each.index];
    // An iteration that outlasts the shorter round leaves nothing to save.
    if (!has_fixed_counts(how) && nanoseconds(each.kernel_ns) < round_share * how.max_time) {
      saved += saved_share * how.max_time;
    }
    least = std::clamp(least_budget_share * how.max_time, least, most_least_budget);
    if (each.costs_s.size() > base_rounds) {
      spent_s += std::reduce(each.costs_s.begin() + base_rounds, each.costs_s.end());
    }
  }
  return (on_processor ? std::max(saved, least) : saved).count() - spent_s;
}

}  // namespace

protocol::sampling adapted_sampling(protocol::sampling how, std::span<const double> earlier_ns) {
  if (has_fixed_counts(how)) {
    return how;
  }
  how.max_time *= round_share;
  // A round that is known as closely as the rounds agree gains little from more samples.
  const double spread = std::sqrt(stats::spread_of(stats::logarithms(earlier_ns)).variance);
  how.precision = std::clamp(spread, how.precision, results::noisy_precisions * how.precision);
  return how;
}

std::vector<std::uint64_t> plan_extra_rounds(std::span<const case_standing> cases,
                                             std::span<const protocol::sampling> asked,
                                             bool on_processor) {
  struct wanted_round {
    double total_s;  ///< of its case's extra rounds, up to this one, over its weight
    double cost_s;
    std::uint64_t index;
  };
  std::vector<wanted_round> wanted;
  for (const case_standing& each : cases) {
    if (const double weight = weight_of(each, asked[each.index]); weight > 0) {
      const double cost_s = stats::median(each.costs_s);
      for (std::uint64_t round = each.costs_s.size() + 1; round <= most_rounds; ++round) {
        wanted.push_back({.total_s = cost_s * (static_cast<double>(round) - base_rounds) / weight,
                          .cost_s = cost_s,
                          .index = each.index});
      }
    }
  }
  // The time is shared out by weight, and what one cannot use goes to the others.
  std::ranges::stable_sort(wanted, {}, &wanted_round::total_s);
  std::vector<std::uint64_t> rounds(asked.size());
  double left_s = unspent_budget_s(cases, asked, on_processor);
  for (const wanted_round& each : wanted) {
    if (each.cost_s <= left_s) {
      left_s -= each.cost_s;
      ++rounds[each.index];
    }
  }
  return rounds;
}

}  // namespace gpubench::sweep
