// The one rule for what any command's --output may replace.
#pragma once

#include <filesystem>

#include "cli/arguments.hpp"
#include "formats/file_kind.hpp"
#include "sweep/journal.hpp"

namespace gpubench::sweep {
struct case_list;
struct plugin_index;
}  // namespace gpubench::sweep

namespace gpubench::cli {

void add_force_option(po::options_description& options);

/// --output and --force.
void add_output_options(po::options_description& options);

/// Where a command's output will go. Make it before the work. A file is replaced only if it is
/// empty or of the kind being written, and is no input; --force waives both. While this lives, no
/// other command gets the same file. Every refusal is a bad_input.
class output_file {
 public:
  /// The operands and --config are inputs. No name, or "-", stands for standard output.
  output_file(const parsed_arguments& parsed, formats::file_kind kind,
              const std::optional<std::filesystem::path>& named);
  /// To --output, as it was typed.
  output_file(const parsed_arguments& parsed, formats::file_kind kind);

  /// Adds a sweep's inputs: the plugins, the files that they read, and the cases' files.
  void protect(const sweep::plugin_index& plugins, const sweep::case_list& list) const;

  /// Whether a file with content would be replaced, unforced.
  [[nodiscard]] bool needs_consent() const;

  /// `cause` is what the file is: "a shard".
  [[noreturn]] void refuse(std::string_view cause) const;

  /// The file's name with `ending` added, and a number too if the rule protects what is there.
  [[nodiscard]] std::filesystem::path beside(std::string_view ending) const;

  /// None for standard output.
  [[nodiscard]] const std::optional<std::filesystem::path>& path() const { return path_; }

  /// The file's partial file, which is also its lock. Null for a stream.
  [[nodiscard]] sweep::journal* journal() { return journal_ ? &*journal_ : nullptr; }

 private:
  void protect(const std::filesystem::path& input) const;

  std::optional<std::filesystem::path> path_;
  formats::file_kind kind_;
  bool forced_;
  std::optional<sweep::journal> journal_;
};

}  // namespace gpubench::cli
