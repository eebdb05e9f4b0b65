// gpubench-host validate PLUGIN.so
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "base/system/interrupt.hpp"
#include "base/text/terminal.hpp"
#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "config/node.hpp"
#include "sweep/device_runner.hpp"
#include "sweep/discovery.hpp"

namespace gpubench::cli {
namespace {

namespace fs = std::filesystem;
using protocol::case_action;
using results::memory_mode;

constexpr const char* usage = R"(usage: gpubench-host validate PLUGIN.so [options]

A workload runs at awkward sizes on every device, whole and split. Its inputs must follow from the
seed, and its check must catch corrupted output. A backend runs the conformance workloads in every
memory mode.)";

enum class plugin_role { backends, workloads };

/// The sweep that tests the plugin's backends, or else its workloads.
config::sweep_config config_for(const fs::path& plugin, const sweep::plugin_index& plugins,
                                plugin_role role) {
  const bool for_backends = role == plugin_role::backends;
  config::sweep_config config{.measure = {.max_time = seconds(0.002)}, .file = plugin};
  for (const protocol::backend_info& each : plugins.backends) {
    if (for_backends && each.path == plugin) {
      config.backends.push_back({{each.name, plugin}});
    }
  }
  for (const protocol::workload_info& each : plugins.workloads) {
    config::workload_entry entry{{each.name, plugin}};
    if (for_backends && each.conformance) {
      entry.memory = {memory_mode::copy, memory_mode::staged, memory_mode::pinned,
                      memory_mode::mapped, memory_mode::host};
      config.workloads.push_back(entry);
    } else if (!for_backends && each.path == plugin) {
      entry.sizes = {1, 67, 1021};
      if (!each.sizes.empty()) {
        entry.sizes.push_back(std::ranges::min(each.sizes));
      }
      config.workloads.push_back(entry);
    }
  }
  return config;
}

class validator {
 public:
  void run(const sweep::case_list& list, plugin_role role) {
    std::vector<const sweep::sweep_case*> cases;
    cases.reserve(list.cases.size());
    for (const sweep::sweep_case& each : list.cases) {
      cases.push_back(&each);
    }
    std::ranges::stable_sort(cases, {},
                             [](const sweep::sweep_case* each) { return each->device->id; });
    sweep::calibrations known;
    sweep::device_runner runner(list, known);
    std::set<std::string> measured;  // workloads and devices
    std::set<std::string> validated;
    for (const sweep::sweep_case* subject : cases) {
      protocol::case_call call{case_action::measure, subject->request()};
      if (!passes(runner, *subject, call, "")) {
        continue;
      }
      measured.insert({subject->workload->name, subject->device->id});
      call.request.split_eagerly = true;
      passes(runner, *subject, call,
             "only when the dispatch is split (index per-item buffers with gb_slot, and the others "
             "with gb_item): ");
      const std::string kind =
          fmt::format("{}/{}/{}", call.request.workload, call.request.variant, call.request.size);
      if (role == plugin_role::workloads && validated.insert(kind).second) {
        passes(runner, *subject, {case_action::validate, subject->request()}, "");
      }
    }
    const auto is_met = [&](const sweep::expectation& each) {
      return std::ranges::find_first_of(each.met_by, measured) != each.met_by.end();
    };
    whole_ &= report_unmet(list, is_met) && !measured.empty();
  }

  [[nodiscard]] exit_code conclude(const fs::path& plugin) const {
    for (const auto& [reason, count] : skipped_) {
      std::cout << fmt::format("{} unsupported: {}\n", count, text::printable(reason));
    }
    const bool valid = failed_ == 0 && whole_;
    std::cout << fmt::format("{} is {}: {} checks passed and {} failed\n",
                             text::printable(plugin.filename().string()),
                             valid ? "valid" : "not valid", passed_, failed_);
    return valid ? exit_code::success : exit_code::failed;
  }

 private:
  bool passes(sweep::device_runner& runner, const sweep::sweep_case& subject,
              const protocol::case_call& call, std::string_view context) {
    const results::case_result result = runner.run(subject, call).round.result;
    const bool has_weak_check = result.is_unverified() && result.reason;
    if (was_timed(result.status) && !has_weak_check) {
      ++passed_;
      warn_if_loose(result, call.request.workload);
    } else if (is_failure(result.status) || has_weak_check) {
      ++failed_;
      // One fault fails many cases, with only the numbers changing.
      std::string kind =
          fmt::format("{} {} {}", call.request.workload, call.request.variant, *result.reason);
      std::erase_if(kind, [](char c) { return std::string_view("0123456789.-+e").contains(c); });
      if (shown_.insert(kind).second) {
        std::cout << fmt::format("FAIL {}\n  {}{}\n", subject.key.id(), context,
                                 text::printable_lines(*result.reason, "  "))
                  << std::flush;
      }
    } else {
      ++skipped_[result.reason.value_or("")];
    }
    return was_timed(result.status);
  }

  void warn_if_loose(const results::case_result& result, const std::string& workload) {
    constexpr double loose = 0.01;  // far above the rounding of any type but the narrowest
    const double tolerance = result.tolerance().value_or(0);
    if (tolerance > loose && shown_.insert(workload).second) {
      std::cout << fmt::format(
          "WARNING {}: its check accepts errors of {:.1f}% of the values' scale\n",
          text::printable(workload), 100 * tolerance);
    }
  }

  std::uint64_t passed_ = 0;
  std::uint64_t failed_ = 0;
  std::map<std::string, std::uint64_t> skipped_;
  std::set<std::string> shown_;
  bool whole_ = true;
};

}  // namespace

exit_code validate_command(const arguments& given) {
  po::options_description options;
  add_run_options(options, {"backend", "device", "variant", "size", "memory", "param", "plugin-dir",
                            "timeout", "seed"});
  const auto parsed = parse(given, usage, options);
  if (!parsed) {
    return exit_code::success;
  }
  std::error_code missing;
  if (parsed->operands.size() != 1 || !fs::is_regular_file(parsed->operands[0], missing)) {
    throw bad_input(fmt::format("name one plugin file that exists; got '{}'",
                                fmt::join(parsed->operands, "' and '")));
  }
  const fs::path plugin = fs::canonical(parsed->operands[0]);
  config::overrides overrides = read_overrides(*parsed);
  overrides.plugin_dirs.insert(overrides.plugin_dirs.begin(), plugin);

  system::catch_interrupts();
  const sweep::plugin_index plugins = sweep::find_plugins({}, overrides);
  if (!plugins.plugins.contains(plugin)) {
    throw std::runtime_error(plugin.filename().string() +
                             " is not valid: it does not load, as said above");
  }
  validator checks;
  if (const config::sweep_config config = config_for(plugin, plugins, plugin_role::backends);
      !config.backends.empty()) {
    if (config.workloads.empty()) {
      throw std::runtime_error(
          "there is no conformance workload to test a backend with; reinstall gpubench");
    }
    checks.run(sweep::list_cases(config, overrides, plugins), plugin_role::backends);
  }
  if (const config::sweep_config config = config_for(plugin, plugins, plugin_role::workloads);
      !config.workloads.empty()) {
    checks.run(sweep::list_cases(config, overrides, plugins), plugin_role::workloads);
  }
  return checks.conclude(plugin);
}

}  // namespace gpubench::cli
