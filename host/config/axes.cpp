#include "config/axes.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "config/node.hpp"
#include "config/numbers.hpp"

namespace gpubench::config {
namespace {

namespace fs = std::filesystem;
using protocol::option_type;

template <class Number>
Number in_range(Number value, const protocol::option_info& option) {
  const auto real = static_cast<double>(value);
  if ((option.minimum != 0 || option.maximum != 0) &&
      (real < option.minimum || real > option.maximum)) {
    throw bad_input(fmt::format("{} is out of range; {} must be from {} to {}", value, option.name,
                                option.minimum, option.maximum));
  }
  return value;
}

std::string readable_file(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error) || access(path.c_str(), R_OK) != 0) {
    throw bad_input(fmt::format("cannot read the file '{}': {}", path.string(),
                                error ? error.message() : "it is not a readable, regular file"));
  }
  return fs::canonical(path.parent_path()) / path.filename();
}

json::scalar read_value(const protocol::option_info& option, const std::string& typed,
                        const fs::path& folder) {
  switch (option.type) {
    case option_type::integer:
      return in_range(parse_integer(typed), option);
    case option_type::real:
      return json::to_scalar(in_range(parse_real(typed), option));
    case option_type::choice:
      return option.choices[text::choose(option.name, typed, option.choices)];
    case option_type::file:
      return typed.empty() ? typed : readable_file(fs::absolute(folder / typed));
    default:
      return typed;
  }
}

std::vector<json::scalar> read_values(const typed_setting& given,
                                      const protocol::option_info& option,
                                      const std::vector<std::int64_t>* candidates = nullptr) {
  std::vector<json::scalar> values;
  std::set<json::scalar> seen;
  const auto add = [&](const json::scalar& value) {
    if (seen.insert(value).second) {
      values.push_back(value);
    }
  };
  for (const std::string& typed : given.values) {
    if (candidates != nullptr && !candidates->empty() && text::same_name(typed, "all")) {
      std::ranges::for_each(*candidates, add);
    } else {
      add(at_place(given.place, [&] { return read_value(option, typed, given.folder); }));
    }
  }
  return values;
}

}  // namespace

axes read_axes(const std::vector<protocol::option_info>& options,
               const std::vector<protocol::tunable_info>& tunables,
               const std::vector<typed_setting>& required,
               const std::vector<typed_setting>& optional, const std::string& what) {
  std::vector<std::string> names = protocol::names_of(options);
  names.append_range(protocol::names_of(tunables));
  axes found;
  const auto set = [&](const typed_setting& given, std::size_t index) {
    found[names[index]] = index < options.size()
                              ? read_values(given, options[index])
                              : read_values(given, {.name = names[index]},
                                            &tunables[index - options.size()].candidates);
  };
  for (const typed_setting& given : required) {
    set(given, at_place(given.place, [&] { return text::choose(what, given.name, names); }));
  }
  for (const typed_setting& given : optional) {
    if (const auto index = text::find_name(given.name, names)) {
      set(given, *index);
    }
  }
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (!found.contains(names[i])) {
      set({{names[i], fmt::format("the plugin's default for {} '{}'", what, names[i])},
           {options[i].default_}},
          i);
    }
  }
  return found;
}

double combination_count(const axes& given) {
  double count = 1;
  for (const auto& [name, values] : given) {
    count *= static_cast<double>(values.size());
  }
  return count;
}

std::vector<results::setting_map> combinations(const axes& given) {
  std::vector<results::setting_map> all(1);
  for (const auto& [name, values] : given) {
    std::vector<results::setting_map> longer;
    for (const results::setting_map& start : all) {
      for (const json::scalar& value : values) {
        longer.emplace_back(start).emplace(name, value);
      }
    }
    all = std::move(longer);
  }
  return all;
}

}  // namespace gpubench::config
