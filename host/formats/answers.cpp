#include "formats/answers.hpp"

#include <fmt/format.h>
#include <gpubench/plan.h>

#include <algorithm>

#include "analysis/labels.hpp"
#include "base/text/units.hpp"

namespace gpubench::report {
namespace {

/// A transfer or a launch test describes a device: nobody asks where to run it.
bool is_a_computation(const entry& each) {
  return each.timed() && (!each.result->profile || *each.result->profile == GB_PROFILE_FLOP_RATE ||
                          *each.result->profile == GB_PROFILE_ITEM_RATE);
}

struct best_time {
  const results::phase_time* time = nullptr;
  results::memory_mode memory{};

  [[nodiscard]] double end(std::size_t side) const {
    return time->ci95_ns ? (*time->ci95_ns)[side] : time->median_ns;
  }
};

using best_by_size = std::map<std::uint64_t, best_time>;

struct contender {
  const entry* first = nullptr;
  best_by_size kernel;
  best_by_size total;

  void add(const entry& each) {
    first = first != nullptr ? first : &each;
    const auto keep_best = [&](best_by_size& times, const results::phase_time* time) {
      if (time != nullptr && time->median_ns > 0) {
        best_time& best = times[each.result->size];
        if (best.time == nullptr || time->median_ns < best.time->median_ns) {
          best = {time, each.result->memory};
        }
      }
    };
    keep_best(kernel, each.result->kernel_time());
    keep_best(total, each.result->phase(results::phase_kind::total));
  }
};

struct duel {
  std::uint64_t size;
  best_time gpu;
  best_time cpu;

  [[nodiscard]] bool won() const { return gpu.time->median_ns < cpu.time->median_ns; }
  [[nodiscard]] bool clear() const { return gpu.end(1) < cpu.end(0) || cpu.end(1) < gpu.end(0); }
};

std::optional<crossing> cross(const best_by_size& gpu, const best_by_size& cpu) {
  std::vector<duel> duels;
  for (const auto& [size, time] : gpu) {
    if (const auto rival = cpu.find(size); rival != cpu.end()) {
      duels.push_back({size, time, rival->second});
    }
  }
  if (duels.empty()) {
    return std::nullopt;
  }
  const duel& last = duels.back();
  const auto outcome = [&](crossing_kind wins, const duel& from, const duel& to) {
    return crossing{wins,
                    from.size,
                    to.size,
                    last.size,
                    last.cpu.time->median_ns / last.gpu.time->median_ns,
                    !last.clear(),
                    last.gpu.memory};
  };
  const auto first_win = std::ranges::find_if(duels, &duel::won);
  if (first_win == duels.end()) {
    return outcome(crossing_kind::never, duels.front(), last);
  }
  if (!last.won()) {
    return outcome(crossing_kind::only, *first_win,
                   *std::ranges::find_if(duels.rbegin(), duels.rend(), &duel::won));
  }
  const auto last_loss = std::ranges::find_if_not(duels.rbegin(), duels.rend(), &duel::won);
  if (last_loss == duels.rend()) {
    return outcome(crossing_kind::always, duels.front(), last);
  }
  // Sizes that are too close to call belong inside the range.
  const auto from = std::ranges::find_if(last_loss, duels.rend() - 1, &duel::clear);
  const auto to = std::ranges::find_if(last_loss.base(), duels.end() - 1, &duel::clear);
  return outcome(crossing_kind::between, *from, *to);
}

std::string workload_text(const std::string& workload, const std::string& problem,
                          bool unverified) {
  return text::joined({workload, problem, unverified ? "(unverified)" : ""}, " ");
}

}  // namespace

std::string range_text(const crossing& found) {
  const std::string from = text::size(found.from);
  const std::string to = text::size(found.to);
  switch (found.wins) {
    case crossing_kind::always:
      return "already at " + from;
    case crossing_kind::between:
      return fmt::format("between {} and {}", from, to);
    case crossing_kind::only:
      return from == to ? "only at " + from : fmt::format("only within {} to {}", from, to);
    default:
      return (from == to ? "not at " : "not up to ") + to;
  }
}

std::string lead_text(const crossing& found) {
  return fmt::format("{}{} {} at {}", found.within_noise ? "≈" : "",
                     factor_text(std::max(found.speedup, 1 / found.speedup)),
                     found.speedup >= 1 ? "faster" : "slower", text::size(found.largest_size));
}

std::vector<crossover> find_crossovers(const result_set& all, gpu_grouping grouping) {
  std::vector<crossover> found;
  for (const std::span<const entry> problem : stretches(all.entries, same_problem)) {
    std::map<std::size_t, contender> cpus;
    std::map<std::pair<std::size_t, std::string_view>, contender> gpus;
    for (const entry& each : problem) {
      if (is_a_computation(each)) {
        const std::string_view gpu =
            grouping == gpu_grouping::apart ? each.device->id : std::string_view();
        (each.on_cpu() ? cpus[each.source] : gpus[{each.source, gpu}]).add(each);
      }
    }
    for (const auto& [key, gpu] : gpus) {
      contender& cpu = cpus[key.first];
      // Where only kernels were timed on the CPU, that is all it costs: its data does not move.
      cpu.total.insert(cpu.kernel.begin(), cpu.kernel.end());
      if (const auto kernel = cross(gpu.kernel, cpu.kernel)) {
        const entry& first = *gpu.first;
        found.push_back({first.result->workload, problem_text(*first.result),
                         text::joined({all.sources[key.first].label, std::string(key.second)}, " "),
                         first.device->name, first.result->is_unverified(), *kernel,
                         cross(gpu.total, cpu.total)});
      }
    }
  }
  return found;
}

std::vector<const entry*> find_fastest(const result_set& all) {
  std::vector<const entry*> found;
  for (const std::span<const entry> problem : stretches(all.entries, same_problem)) {
    std::map<std::size_t, const entry*> by_source;
    for (const entry& each : problem) {
      if (is_a_computation(each)) {
        const entry*& best = by_source[each.source];
        if (best == nullptr || each.result->size > best->result->size ||
            each.result->kernel_ns() < best->result->kernel_ns()) {
          best = &each;
        }
      }
    }
    for (const auto& [source, best] : by_source) {
      found.push_back(best);
    }
  }
  return found;
}

section fastest_section(const result_set& all) {
  constexpr auto right = text::align::right;
  section part{"Fastest at the largest size",
               {{{"workload"},
                 {"size", right},
                 {"device"},
                 {"variant"},
                 {"kernel", right},
                 {"rate", right},
                 {"vs ref", right},
                 {"vs CPU", right}}}};
  for (const entry* best : find_fastest(all)) {
    const results::case_result& result = *best->result;
    part.table.rows.push_back(
        {workload_text(result.workload, problem_text(result), result.is_unverified()),
         text::size(result.size),
         all.place_of(*best) + (best->device->software ? " (software)" : ""), result.variant,
         text::duration(result.kernel_ns()), rate_text(result),
         best->over_reference ? factor_text(*best->over_reference) : "",
         best->over_best_cpu && !best->on_cpu() ? factor_text(*best->over_best_cpu) : ""});
  }
  return part;
}

section crossover_section(const result_set& all) {
  constexpr auto right = text::align::right;
  section part{"Where a GPU starts to beat the best CPU result",
               {{{"workload"},
                 {"GPU"},
                 {"by kernel time"},
                 {"", right},
                 {"with transfers"},
                 {"", right},
                 {"memory"}}}};
  bool any_close = false;
  for (const crossover& each : find_crossovers(all)) {
    const auto& total = each.with_transfers;
    any_close = any_close || each.kernel.within_noise || (total && total->within_noise);
    part.table.rows.push_back(
        {workload_text(each.workload, each.problem, each.unverified), each.device,
         range_text(each.kernel), lead_text(each.kernel), total ? range_text(*total) : "",
         total ? lead_text(*total) : "",
         total && total->memory != results::memory_mode::copy ? name_of(total->memory) : ""});
  }
  if (any_close) {
    part.notes.emplace_back("≈ marks a difference that is within the noise.");
  }
  if (part.table.rows.empty() && std::ranges::any_of(all.entries, is_a_computation)) {
    part.notes.emplace_back(
        std::ranges::all_of(all.entries, &entry::on_cpu)
            ? "No GPU was measured: every device here runs on the CPU."
            : "No workload has both a GPU and a CPU result at one size; add a CPU backend.");
  }
  return part;
}

}  // namespace gpubench::report
