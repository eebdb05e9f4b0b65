#include "cli/run_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text/terminal.hpp"
#include "cli/output_file.hpp"
#include "config/read.hpp"

namespace gpubench::cli {
namespace {

using config::node;

/// Gives `read` the values of a list option, if it was given.
void read_list(const std::vector<std::string>& values, const std::string& option,
               const node::reader& read) {
  if (!values.empty()) {
    const json::value list = json::array(values.begin(), values.end());
    read(node::on_command_line(list, "--" + option));
  }
}

/// Says so if these values, which were typed with commas between them, look like one number with
/// thousands separators.
void note_if_one_number(const std::vector<std::string>& values, const std::string& option) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string_view group =
        std::string_view(values[i]).substr(values[i].starts_with('-') && i == 0 ? 1 : 0);
    const std::size_t digits = std::min(group.find_first_not_of("0123456789"), group.size());
    const bool whole = digits == group.size() || (i + 1 == values.size() && group[digits] == '.');
    // A leading zero is refused, where the value is a number.
    if (!whole || group.starts_with('0') || digits > 3 || digits < (i == 0 ? 1 : 3)) {
      return;
    }
  }
  if (values.size() > 1) {
    text::notice(fmt::format("{}: {} is taken as a list of {} values; for one number, write {}",
                             option, fmt::join(values, ","), values.size(), fmt::join(values, "")));
  }
}

void read_measure(const parsed_arguments& parsed, config::measure_options& target) {
  for (auto [option, read] : config::measure_fields(target)) {
    std::ranges::replace(option, '_', '-');
    if (option == "cache") {
      read_list(parsed.list(option), option, read);
    } else if (parsed.has(option)) {
      // A switch has no text.
      const bool is_switch = option == "tune" || option == "save-samples";
      const json::value given = is_switch ? json::value(true) : json::value(*parsed.value(option));
      read(node::on_command_line(given, "--" + option));
    }
  }
}

}  // namespace

void add_run_options(po::options_description& options, const std::vector<std::string>& only) {
  po::options_description all;
  const auto add = [&](const char* name, const po::value_semantic* value, const char* text) {
    all.add_options()(name, value, text);
  };
  add("config,c", one_value("FILE"),
      "the sweep to run, or - for standard input; else the default sweep");
  add("backend", many_values("NAMES"), "only these backends");
  add("device", many_values("WHICH"),
      "index, id, part of a name, gpu, discrete, integrated or cpu");
  add("workload", many_values("NAMES"), "only these workloads");
  add("variant", many_values("NAMES"), "only these variants");
  add("size", many_values("SIZES"), "such as 1000,64Ki,1e6");
  add("memory", many_values("MODES"), "copy, staged, pinned, mapped or host");
  add("param", many_values("NAME=VALUES"), "a parameter, a tunable or a backend's option");
  add("plugin-dir", many_values("DIR"), "look here for plugins first");
  add("output,o", one_value("FILE"), "where the results go; {host}, {rank} and {shard} expand");
  add_force_option(all);
  add("rounds", one_value("N"), "rounds of fresh workers (3, and more for uncertain cases)");
  add("precision", one_value("SHARE"), "how closely to know each round's median (0.01)");
  add("max-time", one_value("SECONDS"), "sampling time for each case and round (0.1)");
  add("timeout", one_value("SECONDS"), "for each operation in a worker (120)");
  add("warmup", one_value("N"), "a fixed number of warm-ups; turns batching off");
  add("samples", one_value("N"), "a fixed number of samples; turns batching off");
  add("phases", one_value("WHICH"), "all (the default) or kernel");
  add("cache", many_values("MODES"), "warm (the default) or cold");
  add("seed", one_value("N"), "for inputs and the order of cases (1)");
  all.add_options()("dry-run", "print the cases, and measure nothing");
  all.add_options()("quiet,q", "no progress, and no summary");
  for (const auto& each : all.options()) {
    if (only.empty() || text::find_name(each->long_name(), only)) {
      options.add(each);
    }
  }
}

config::sweep_config read_config(const parsed_arguments& parsed) {
  if (!parsed.operands.empty()) {
    throw bad_input(
        fmt::format("unexpected argument '{}'; a config goes after --config, and lists take commas "
                    "without spaces",
                    parsed.operands[0]));
  }
  const auto file = parsed.value("config");
  return file ? config::load_config(*file) : config::default_config();
}

std::vector<config::typed_setting> read_assignments(const std::vector<std::string>& typed,
                                                    const std::string& option) {
  std::vector<config::typed_setting> settings;
  for (const std::string& argument : typed) {
    std::optional<std::size_t> current;
    std::map<std::size_t, std::vector<std::string>> lists;  // in this argument, by setting
    for (std::string& part : split_list(argument)) {
      if (const std::size_t equals = part.find('='); equals != std::string::npos) {
        const std::string name(text::trimmed(part.substr(0, equals)));
        const auto same = [&](const auto& each) { return text::same_name(each.name, name); };
        current = std::ranges::find_if(settings, same) - settings.begin();
        if (*current == settings.size()) {
          settings.push_back({{name, fmt::format("{} {}", option, name)}});
        }
        part = std::string(text::trimmed(part.substr(equals + 1)));
      } else if (!current) {
        throw bad_input(fmt::format("{}: expected NAME=VALUE, found '{}'", option, argument));
      }
      settings[*current].values.push_back(part);
      lists[*current].push_back(part);
    }
    for (const auto& [index, values] : lists) {
      note_if_one_number(values, settings[index].place);
    }
  }
  return settings;
}

config::overrides read_overrides(const parsed_arguments& parsed) {
  config::overrides given;
  for (const auto& [option, target] : {std::pair{"backend", &given.backends},
                                       {"workload", &given.workloads},
                                       {"variant", &given.variants}}) {
    for (const std::string& name : parsed.list(option)) {
      target->push_back({name, fmt::format("--{}", option)});
    }
  }
  read_list(parsed.list("device"), "device",
            [&](const node& list) { given.devices = list.list(&node::selector); });
  read_list(parsed.list("size"), "size",
            [&](const node& list) { given.sizes = list.list(&node::size); });
  for (const std::string& typed : parsed.values("size")) {
    note_if_one_number(split_list(typed), "--size");
  }
  read_list(parsed.list("memory"), "memory",
            [&](const node& list) { given.memory = config::read_memory_modes(list); });
  read_list(parsed.values("plugin-dir"), "plugin-dir", [&](const node& list) {
    given.plugin_dirs =
        list.list([](const node& each) { return config::read_plugin_dir(each, ""); });
  });
  given.params = read_assignments(parsed.values("param"), "--param");
  read_measure(parsed, given.measure);
  return given;
}

}  // namespace gpubench::cli
