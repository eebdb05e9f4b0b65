// What the manual shows is true of this build.
#include <doctest/doctest.h>

#include <algorithm>

#include "markdown.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

template <class Predicate>
std::vector<code_block> blocks_where(Predicate wanted) {
  std::vector<code_block> found;
  for (const page& each : manual()) {
    std::ranges::copy_if(each.blocks, std::back_inserter(found), wanted);
  }
  REQUIRE(!found.empty());
  return found;
}

bool names_optional_backend(const std::string& text) {
  const words required = required_backends();
  return std::ranges::any_of(words{"cuda", "opencl", "vulkan", "gl"}, [&](const std::string& name) {
    return !std::ranges::contains(required, name) &&
           (text == name || text.ends_with('=' + name) || contains(text, ',' + name) ||
            text.starts_with(name + ',') || contains(text, '"' + name + '"'));
  });
}

/// Whether an argument is, or sets something to, a file that only the reader has.
bool is_readers_own(const std::string& option, const std::string& value) {
  if (option == "--config" || option == "-c") {
    return !value.starts_with("configs/");
  }
  if (option == "--plugin-dir") {
    return value != "build/examples";
  }
  if (option == "--a" || option == "--b") {
    return !contains(value, "=");
  }
  const std::string extension = fs::path(value).extension();
  return option == "--param" && extension.size() > 1 && std::isalpha(extension[1]) != 0;
}

/// The command as a dry run here, where there may be no GPU; empty if it cannot be one.
words as_dry_run(words command) {
  for (std::size_t i = 1; i < command.size(); ++i) {
    const std::string& option = command[i - 1];
    std::string& value = command[i];
    if (is_readers_own(option, value) || names_optional_backend(value)) {
      return {};
    }
    if (option == "--plugin-dir") {
      value = BUILD_DIR "/examples";
    } else if (option == "--device") {
      value = "cpu";
    }
  }
  return !std::ranges::contains(command, "--dry-run") ? command + words{"--dry-run"} : command;
}

void check_accepted(const words& arguments) {
  const finished done = run(host_command(arguments), {}, SOURCE_DIR);
  CHECK_MESSAGE(done.exit_code == 0, done.err);
}

void check_command(const words& command) {
  const bool is_sweep = command.empty() || command.front().starts_with('-');
  const finished help = run_host(is_sweep ? words{"--help"} : words{command.front(), "--help"});
  if (!is_sweep) {
    CHECK_MESSAGE(contains(help.out, "usage: gpubench-host " + command.front()), command.front());
  }
  for (const std::string& word : command) {
    if (word.starts_with('-')) {
      const std::string option = word.substr(0, word.find('='));
      const bool listed =
          contains(help.out, "  " + option + ' ') || contains(help.out, "[ " + option + " ]");
      CHECK_MESSAGE(listed, "--help does not list ", option);
    }
  }
  if (is_sweep || command.front() == "ab") {
    if (const words dry_run = as_dry_run(command); !dry_run.empty()) {
      check_accepted(dry_run);
    }
  }
}

TEST_CASE("quoted code is a verbatim part of its file") {
  for (const code_block& block :
       blocks_where([](const code_block& each) { return !each.quoted_file.empty(); })) {
    CHECK_MESSAGE(contains(text_of(fs::path(SOURCE_DIR) / block.quoted_file), block.text),
                  block.place);
  }
}

TEST_CASE("the manual's configs are accepted") {
  const auto is_config = [](const code_block& block) {
    return block.language == "jsonc" ||
           (block.language == "json" &&
            std::ranges::any_of(
                words{"workloads", "backends", "sizes", "measure"},
                [&](const std::string& key) { return contains(block.text, '"' + key + "\":"); }));
  };
  const scratch_dir folder;
  for (const code_block& block : blocks_where(is_config)) {
    INFO(block.place);
    if (!names_optional_backend(block.text)) {
      check_accepted({"--config", folder.write("config.json", block.text), "--dry-run"});
    }
  }
}

TEST_CASE("the manual's command lines are accepted") {
  int checked = 0;
  for (const code_block& block :
       blocks_where([](const code_block& each) { return each.language == "sh"; })) {
    INFO(block.place);
    for (const words& command : host_commands(block.text)) {
      check_command(command);
      ++checked;
    }
  }
  CHECK(checked > 0);
}

TEST_CASE("the manual's links and anchors resolve") {
  for (const page& each : manual()) {
    for (const std::string& link : each.links) {
      if (contains(link, "://")) {
        continue;
      }
      INFO(each.path.string(), " links to ", link);
      const std::size_t mark = link.find('#');
      const fs::path target =
          mark == 0 ? each.path : each.path.parent_path() / link.substr(0, mark);
      CHECK(fs::exists(target));
      if (mark != std::string::npos && fs::exists(target)) {
        CHECK(read_page(target).anchors.contains(link.substr(mark + 1)));
      }
    }
  }
}

}  // namespace
}  // namespace gpubench::test
