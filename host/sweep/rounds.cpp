#include "sweep/rounds.hpp"

#include <fmt/chrono.h>

#include <random>

#include "base/system/core_latency.hpp"
#include "base/system/hash.hpp"
#include "base/system/machine.hpp"
#include "base/text/terminal.hpp"
#include "results/flags.hpp"
#include "sweep/adaptive_rounds.hpp"
#include "sweep/device_runner.hpp"
#include "sweep/progress.hpp"
#include "tuning/search.hpp"

namespace gpubench::sweep {
namespace {

using protocol::case_action;
using results::tuning_map;

protocol::case_call with_tuning(case_action action, const sweep_case& subject,
                                const tuning_map& tuning) {
  protocol::case_call call{action, subject.request()};
  call.request.params.insert(tuning.begin(), tuning.end());
  return call;
}

/// Empty if the case has no tunables, or does not work as it stands.
tuning_map find_tuning(device_runner& runner, const sweep_case& subject) {
  const auto verified = [&](const tuning_map& tuning) {
    protocol::case_call call = with_tuning(case_action::measure, subject, tuning);
    call.request.how.phases = protocol::phase_set::kernel;
    return runner.run(subject, call).round;
  };
  protocol::round_result start = verified({});
  const auto time_of = [](const results::case_result& result) {
    return result.time ? std::optional(nanoseconds(result.kernel_ns())) : std::nullopt;
  };
  const auto screen = [&](const tuning_map& tuning, nanoseconds drop_above) {
    protocol::case_call call = with_tuning(case_action::screen, subject, tuning);
    call.drop_above = drop_above;
    call.request.audited = start.audited;  // so that a kernel which needs fresh state gets it
    if (call.request.audited) {
      call.request.audited->cuts.reset();  // they suit another plan
    }
    const protocol::case_reply reply = runner.run(subject, call);
    return was_timed(reply.round.result.status) ? std::optional(reply.time) : std::nullopt;
  };
  const auto measure = [&](const tuning_map& tuning) {
    const results::case_result result = verified(tuning).result;
    if (is_failure(result.status)) {
      text::notice(fmt::format("{}: tuning passes over {}: {}", subject.key.id(),
                               results::settings_label({tuning.begin(), tuning.end()}),
                               *result.reason));
    }
    return result.status == start.result.status || !result.is_unverified() ? time_of(result)
                                                                           : std::nullopt;
  };

  identify(start.result, subject);  // drops the tunables that the user has set
  return start.result.time ? tuning::search_fastest(subject.workload->tunables, start.result.tuning,
                                                    *time_of(start.result), {screen, measure})
                           : tuning_map{};
}

/// The cases of a round: shuffled, but with those of one worker together.
std::vector<std::size_t> round_order(const case_list& list, std::uint64_t round,
                                     const std::function<bool(std::size_t)>& takes_part) {
  std::map<std::pair<std::string, results::setting_map>, std::vector<std::size_t>> by_worker;
  for (std::size_t i = 0; i < list.cases.size(); ++i) {
    if (takes_part(i)) {
      by_worker[{list.cases[i].device->id, list.cases[i].key.place.options}].push_back(i);
    }
  }
  std::mt19937_64 random(*list.measure.seed * 1000 + round);
  std::vector<std::vector<std::size_t>> groups;
  for (auto& [setup, group] : by_worker) {
    std::ranges::shuffle(groups.emplace_back(std::move(group)), random);
  }
  std::ranges::shuffle(groups, random);
  std::vector<std::size_t> order;
  for (const auto& group : groups) {
    order.insert(order.end(), group.begin(), group.end());
  }
  return order;
}

results::round_entry run_case(device_runner& runner, const sweep_case& subject,
                              const results::case_result* earlier, bool adaptive) {
  tuning_map tuning;
  if (subject.tune && !subject.workload->tunables.empty()) {
    tuning = earlier != nullptr ? earlier->tuning : find_tuning(runner, subject);
  }
  protocol::case_call call = with_tuning(case_action::measure, subject, tuning);
  if (adaptive) {
    call.request.how =
        adapted_sampling(subject.how, earlier != nullptr ? earlier->kernel_time()->rounds_ns
                                                         : std::vector<double>{});
  }
  protocol::round_result round = runner.run(subject, call).round;
  identify(round.result, subject);
  if (!tuning.empty()) {
    set_flag(round.result, results::flag::tuned);
  }
  return {.result = std::move(round.result),
          .precision = subject.how.precision,
          .cache_bytes = round.device.cache_bytes,
          .probe_loops = round.device.probe_loops,
          .slowest_probe_ns = round.slowest_probe.count(),
          .best_probe_ns = round.device.best_probe.count()};
}

std::vector<std::uint64_t> rounds_lacking(const case_list& list,
                                          const results::round_accumulator& so_far,
                                          std::uint64_t rounds) {
  std::vector<std::uint64_t> lacking(list.cases.size());
  for (std::size_t i = 0; i < list.cases.size(); ++i) {
    while (lacking[i] < rounds && !so_far.has_had(i, rounds - lacking[i])) {
      ++lacking[i];
    }
  }
  return lacking;
}

results::plugin_record with_hashes(results::plugin_record record, const std::filesystem::path& path,
                                   const std::vector<std::string>& files) {
  record.hash = system::hash_file(path);
  for (const std::filesystem::path file : files) {
    record.files[file.lexically_normal().lexically_relative(path.parent_path())] =
        system::hash_file(file);
  }
  return record;
}

}  // namespace

results::partial_header describe_run(const case_list& list, const plugin_index& plugins) {
  results::partial_header header{.inputs = list.input_hashes};
  results::document& head = header.head;
  head.run = {.version = GPUBENCH_VERSION,
              .started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
              .config = list.resolved};
  if (list.shard) {
    head.run.shard = *list.shard;
  }
  head.machines = {system::describe_machine()};

  std::map<std::string, std::vector<std::string>> files_by_plugin;
  for (const sweep_case& each : list.cases) {
    header.cases_hash = system::hash_text(fmt::format("{} {}", header.cases_hash, each.key.id()));
    files_by_plugin.try_emplace(each.workload->path, each.workload->files);
    files_by_plugin.try_emplace(each.device->backend->path, each.device->backend->files);
  }
  for (const auto& [path, files] : files_by_plugin) {
    head.plugins.push_back(with_hashes(plugins.plugins.at(path), path, files));
  }
  for (const device_entry& device : list.devices) {
    if (device.used) {
      head.devices.push_back(record_of(device, head.machines[0].name));
    }
  }
  return header;
}

void run_rounds(const case_list& list, results::round_accumulator& so_far,
                const std::function<void(const results::round_entry&)>& save, bool show_progress) {
  const bool adaptive = !list.measure.rounds;
  const std::uint64_t rounds = list.measure.rounds.value_or(base_rounds);
  progress line(rounds_lacking(list, so_far, rounds), show_progress);
  calibrations known;
  device_runner runner(list, known);
  const auto start = std::chrono::steady_clock::now() - seconds(so_far.elapsed_s());
  const auto run_round = [&](const std::vector<std::size_t>& order, const std::string& name) {
    runner.retire();
    for (const std::size_t index : order) {
      const sweep_case& subject = list.cases[index];
      line.start(fmt::format("{}: {}", name, subject.key.id()));
      const gb_device& device = subject.device->info.limits;
      const bool on_cores =
          device.kind == GB_DEVICE_CPU && (device.flags & GB_DEVICE_REFERENCE) == 0;
      const nanoseconds before = on_cores ? system::core_latency() : nanoseconds(0);
      results::round_entry entry = run_case(runner, subject, so_far.find(index), adaptive);
      if (on_cores) {
        entry.result.core_latency_ns =
            std::vector{std::max(before, system::core_latency()).count()};
      }
      entry.index = index;
      entry.elapsed_s = seconds(std::chrono::steady_clock::now() - start).count();
      line.finish(index, !entry.result.time, seconds(entry.elapsed_s - so_far.elapsed_s()));
      save(entry);
      so_far.add(std::move(entry));
    }
  };

  for (std::uint64_t round = 1; round <= rounds; ++round) {
    run_round(round_order(list, round, [&](std::size_t i) { return !so_far.has_had(i, round); }),
              fmt::format("round {} of {}{}", round, rounds, adaptive ? " or more" : ""));
  }
  if (!adaptive) {
    return;
  }
  std::vector<protocol::sampling> asked(list.cases.size());
  std::ranges::transform(list.cases, asked.begin(), &sweep_case::how);
  const bool on_processor = std::ranges::all_of(list.cases, [](const sweep_case& each) {
    return each.device->info.limits.kind == GB_DEVICE_CPU;
  });
  for (std::uint64_t round = rounds + 1;; ++round) {
    const std::vector<std::uint64_t> planned =
        plan_extra_rounds(so_far.standings(), asked, on_processor);
    const auto order = round_order(list, round, [&](std::size_t i) { return planned[i] > 0; });
    if (order.empty()) {
      return;
    }
    line.replan(planned);
    run_round(order, "a further round for uncertain cases");
  }
}

}  // namespace gpubench::sweep
