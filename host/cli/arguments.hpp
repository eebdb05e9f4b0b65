// Parsing one command's arguments.
#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "cli/exit.hpp"

namespace gpubench::cli {

namespace po = boost::program_options;

using arguments = std::vector<std::string>;

struct parsed_arguments {
  po::variables_map options;
  std::vector<std::string> operands;

  [[nodiscard]] bool has(const std::string& name) const { return options.contains(name); }
  /// Of an option declared with one_value.
  [[nodiscard]] std::optional<std::string> value(const std::string& name) const;
  /// Of an option declared with many_values, as typed.
  [[nodiscard]] std::vector<std::string> values(const std::string& name) const;
  /// The same, with comma lists taken apart.
  [[nodiscard]] std::vector<std::string> list(const std::string& name) const;
};

po::value_semantic* one_value(const char* placeholder);
po::value_semantic* many_values(const char* placeholder);

/// The parts between commas, without the spaces around them. `\,` is a comma within a part.
std::vector<std::string> split_list(std::string_view text);

/// Throws bad_input, naming the nearest option to an unknown one. For --help, which it adds, it
/// prints `usage` and the options, and returns nothing.
std::optional<parsed_arguments> parse(const arguments& given, std::string_view usage,
                                      const po::options_description& options);

}  // namespace gpubench::cli
