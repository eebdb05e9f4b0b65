#include "cli/output_file.hpp"

#include <fmt/format.h>

#include "base/files/input.hpp"
#include "base/files/output.hpp"
#include "sweep/cases.hpp"
#include "sweep/plugin_index.hpp"

namespace gpubench::cli {
namespace {

namespace fs = std::filesystem;

bool has_content(const fs::path& file) { return fs::is_regular_file(file) && !fs::is_empty(file); }

}  // namespace

void add_force_option(po::options_description& options) {
  options.add_options()("force", "let --output replace an input, or a file of another kind");
}

void add_output_options(po::options_description& options) {
  options.add_options()("output,o", one_value("FILE"),
                        "where to write; else, or for -, standard output");
  add_force_option(options);
}

output_file::output_file(const parsed_arguments& parsed, formats::file_kind kind)
    : output_file(parsed, kind, parsed.value("output")) {}

output_file::output_file(const parsed_arguments& parsed, formats::file_kind kind,
                         const std::optional<fs::path>& named)
    : path_(named == files::standard_stream ? std::nullopt : named),
      kind_(kind),
      forced_(parsed.has("force")) {
  if (!path_) {
    return;
  }
  files::require_writable(*path_);
  for (const std::string& operand : parsed.operands) {
    protect(operand);
  }
  if (const auto config = parsed.value("config")) {
    protect(*config);
  }
  if (needs_consent()) {
    if (const formats::file_kind found = formats::kind_of_file(*path_); found != kind) {
      refuse(fmt::format("{}, not {}", description_of(found), description_of(kind)));
    }
  }
  if (!files::is_stream(*path_)) {
    journal_.emplace(files::link_target(*path_));
  }
}

void output_file::protect(const fs::path& input) const {
  std::error_code missing;
  if (path_ && !forced_ && fs::is_regular_file(*path_, missing) &&
      fs::equivalent(*path_, input == files::standard_stream ? "/dev/stdin" : input, missing)) {
    refuse(input == *path_ ? "an input" : fmt::format("an input ({})", files::input_name(input)));
  }
}

void output_file::protect(const sweep::plugin_index& plugins, const sweep::case_list& list) const {
  for (const auto& [file, record] : plugins.plugins) {
    protect(file);
  }
  for (const sweep::rejected_plugin& each : plugins.rejected) {
    protect(each.path);
  }
  const auto protect_files_of = [&](const auto& components) {
    for (const auto& each : components) {
      for (const std::string& file : each.files) {
        protect(file);
      }
    }
  };
  protect_files_of(plugins.workloads);
  protect_files_of(plugins.backends);
  for (const auto& [file, hash] : list.input_hashes) {
    protect(file);
  }
}

bool output_file::needs_consent() const {
  return path_ && !forced_ && !files::is_stream(*path_) && has_content(*path_);
}

void output_file::refuse(std::string_view cause) const {
  throw bad_input(fmt::format(
      "--output would overwrite {}, which is {}; name another file, or add --force to replace it",
      path_->string(), cause));
}

fs::path output_file::beside(std::string_view ending) const {
  const std::string first = fmt::format("{}{}", path_->string(), ending);
  std::string name = first;
  for (int number = 1; has_content(name) && formats::kind_of_file(name) != kind_; ++number) {
    name = fmt::format("{}.{}", first, number);
  }
  return name;
}

}  // namespace gpubench::cli
