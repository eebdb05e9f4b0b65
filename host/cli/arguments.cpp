#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/parsers.hpp>
#include <iostream>

#include "base/files/input.hpp"
#include "base/text/names.hpp"

namespace gpubench::cli {

std::optional<std::string> parsed_arguments::value(const std::string& name) const {
  return has(name) ? std::optional(options[name].as<std::string>()) : std::nullopt;
}

std::vector<std::string> parsed_arguments::values(const std::string& name) const {
  return has(name) ? options[name].as<arguments>() : arguments{};
}

std::vector<std::string> parsed_arguments::list(const std::string& name) const {
  std::vector<std::string> all;
  for (const std::string& each : values(name)) {
    all.append_range(split_list(each));
  }
  return all;
}

po::value_semantic* one_value(const char* placeholder) {
  return po::value<std::string>()->value_name(placeholder);
}

po::value_semantic* many_values(const char* placeholder) {
  return po::value<arguments>()->value_name(placeholder);
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts(1);
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.front() == ',') {
      parts.emplace_back();
      continue;
    }
    text.remove_prefix(text.starts_with("\\,") ? 1 : 0);
    parts.back() += text.front();
  }
  for (std::string& part : parts) {
    part = std::string(text::trimmed(part));
  }
  return parts;
}

std::optional<parsed_arguments> parse(const arguments& given, std::string_view usage,
                                      const po::options_description& options) {
  constexpr unsigned columns = 100;
  po::options_description all("options", columns);
  for (const auto& each : options.options()) {
    all.add(each);
  }
  all.add_options()("help,h", "show this text");

  parsed_arguments parsed;
  try {
    const po::parsed_options found =
        po::command_line_parser(given)
            .options(all)
            .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
            .run();
    for (const po::option& each : found.options) {
      // An empty shell variable leaves an option to take the next one as its value.
      if (each.original_tokens.size() > 1 && each.original_tokens[1].starts_with("--")) {
        throw bad_input(fmt::format("{} lacks its value: {} follows it", each.original_tokens[0],
                                    each.original_tokens[1]));
      }
    }
    po::store(found, parsed.options);
    parsed.operands = po::collect_unrecognized(found.options, po::include_positional);
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& each : all.options()) {
      names.push_back("--" + each->long_name());
    }
    const std::string typed = error.get_option_name();
    throw bad_input(text::unknown_name("option", typed.substr(0, typed.find('=')), names));
  } catch (const po::error& error) {
    throw bad_input(fmt::format("{}; see --help", error.what()));
  }
  if (parsed.has("help")) {
    std::cout << usage << "\n\n" << all;
    return std::nullopt;
  }
  if (std::ranges::count(parsed.operands, files::standard_stream) > 1) {
    throw bad_input("standard input can be read only once, but - is given twice");
  }
  return parsed;
}

}  // namespace gpubench::cli
