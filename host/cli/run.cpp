// gpubench-host [--config FILE] [options]
#include <fmt/format.h>

#include <iostream>

#include "base/files/output.hpp"
#include "base/system/interrupt.hpp"
#include "cli/commands.hpp"
#include "cli/run_options.hpp"
#include "cli/sweep_run.hpp"
#include "config/node.hpp"
#include "config/numbers.hpp"
#include "sweep/commit.hpp"
#include "sweep/destination.hpp"
#include "sweep/discovery.hpp"

namespace gpubench::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(usage: gpubench-host [--config FILE] [options]   run a sweep
       gpubench-host list                        backends, devices and workloads
       gpubench-host report FILE...              results as a table, Markdown, CSV, HTML or gbench
       gpubench-host report --history FILE...    steps and creeps over many runs
       gpubench-host compare OLD NEW             find regressions between two results files
       gpubench-host ab --a SIDE --b SIDE        compare two builds, variants or backends, live
       gpubench-host merge FILE... --output FILE join the results of shards or nodes
       gpubench-host new NAME                    write a workload project
       gpubench-host validate PLUGIN.so          check a workload or a backend

Each command has its own --help. Options that take several values repeat, or take a comma list.)";

std::optional<results::shard_part> read_shard(const parsed_arguments& parsed) {
  const auto typed = parsed.value("shard");
  if (!typed) {
    return std::nullopt;
  }
  return config::at_place("--shard", [&] {
    const std::size_t slash = typed->find('/');
    if (slash != std::string::npos) {
      const results::shard_part shard{config::parse_count(typed->substr(0, slash)),
                                      config::parse_count(typed->substr(slash + 1))};
      if (shard.index < shard.count) {
        return shard;
      }
    }
    throw bad_input(fmt::format("expected I/N with I from 0 to N-1, found '{}'", *typed));
  });
}

exit_code print_cases(const sweep::case_list& list) {
  std::string ids;
  for (const sweep::sweep_case& each : list.cases) {
    ids += each.key.id() + '\n';
  }
  files::write_output(std::nullopt, ids);
  return report_unmet(list) ? exit_code::success : exit_code::failed;
}

}  // namespace

exit_code run_command(const arguments& given) {
  po::options_description options;
  add_run_options(options);
  auto add = options.add_options();
  add("tune", "find each case's fastest tunables first");
  add("save-samples", "keep every sample in the results");
  add("label", one_value("TEXT"), "names this run in its results, and in a history");
  add("shard", one_value("I/N"), "run part I, from 0, of N");
  add("resume", "continue from the output's partial file");
  add("version", "print the version");
  const auto parsed = parse(given, usage, options);
  if (!parsed) {
    return exit_code::success;
  }
  if (parsed->has("version")) {
    std::cout << "gpubench-host " GPUBENCH_VERSION "\n";
    return exit_code::success;
  }
  const config::sweep_config config = read_config(*parsed);
  const config::overrides overrides = read_overrides(*parsed);
  const std::optional<results::shard_part> shard = read_shard(*parsed);

  std::optional<sweep_run> run;
  if (!parsed->has("dry-run")) {
    const std::optional<fs::path> named =
        parsed->has("output") ? fs::path(*parsed->value("output")) : config.output;
    // A run that is to be resumed gets no time-stamped file: it has to name its own.
    run.emplace(*parsed,
                named || !parsed->has("resume") ? sweep::output_path(named, shard) : std::nullopt);
  }
  system::catch_interrupts();
  try {
    const sweep::plugin_index plugins = sweep::find_plugins(config, overrides);
    sweep::case_list list = sweep::list_cases(config, overrides, plugins);
    const auto commit = run ? sweep::find_commit(config, list) : std::nullopt;
    if (shard) {
      keep_shard(list, *shard);
    }
    return run ? run->run(list, plugins, commit) : print_cases(list);
  } catch (const system::interrupted&) {
    if (run) {
      run->abandon();
    }
    throw;
  }
}

}  // namespace gpubench::cli
