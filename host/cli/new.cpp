// gpubench-host new NAME
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <iostream>

#include "README.md.h"
#include "base/files/output.hpp"
#include "base/system/machine.hpp"
#include "base/text/names.hpp"
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "project.cmake.h"
#include "saxpy.gbk.h"
#include "workload.c.h"
#include "workload.cpp.h"

namespace gpubench::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(usage: gpubench-host new NAME [--lang c++|c]

Writes a working workload project into ./NAME.)";

/// The name goes into C, CMake and file names as it is.
void require_plain_name(const std::string& name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_plain = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-';
  };
  if (name.empty() || !is_letter(name[0]) || !std::ranges::all_of(name, is_plain)) {
    throw bad_input(
        fmt::format("'{}' cannot name a workload: start with a letter, and use only ASCII letters, "
                    "digits, _ and -",
                    name));
  }
  for (const char* taken : {"all", "clean", "debug", "edit_cache", "gb", "general", "help",
                            "install", "optimized", "preinstall", "rebuild_cache"}) {
    if (name == taken) {
      throw bad_input(
          fmt::format("CMake or the SDK keeps the name '{}' for itself; choose another", name));
    }
  }
}

/// Inside a quoted CMake argument.
std::string cmake_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += std::string_view("\\\"$").contains(c) ? std::string{'\\', c} : std::string{c};
  }
  return escaped;
}

}  // namespace

exit_code new_command(const arguments& given) {
  po::options_description options;
  options.add_options()("lang", one_value("LANGUAGE"), "c++ (the default) or c");
  const auto parsed = parse(given, usage, options);
  if (!parsed) {
    return exit_code::success;
  }
  if (parsed->operands.size() != 1) {
    throw bad_input("give the workload one name; see --help");
  }
  const std::string& name = parsed->operands[0];
  require_plain_name(name);
  const bool in_c =
      text::choose("language", parsed->value("lang").value_or("c++"), {"c", "c++", "cpp"}) == 0;
  if (fs::exists(name) && !(fs::is_directory(name) && fs::is_empty(name))) {
    throw bad_input(fmt::format("./{} is there already; choose another name, or remove it", name));
  }
  if (std::error_code error; fs::create_directory(name, error), error) {
    throw bad_input(fmt::format("cannot create ./{}: {}", name, error.message()));
  }

  // The project is the saxpy example under another name.
  const gb_source& source = in_c ? workload_c : workload_cpp;
  const std::string symbol = boost::replace_all_copy(name, "-", "_");
  const auto write = [&](const std::string& file, std::string text) {
    boost::replace_all(text, "saxpy_kernel", "@KERNEL@_kernel");
    boost::replace_all(text, "saxpy.kernel.h", "@KERNEL@.kernel.h");
    boost::replace_all(text, in_c ? "saxpy_c" : "saxpy", "@NAME@");
    for (const auto& [mark, value] :
         {std::pair<const char*, std::string>{"@KERNEL@", symbol},
          {"@NAME@", name},
          {"@SOURCE@", source.name},
          {"@PREFIX@", cmake_escaped(system::install_prefix().string())}}) {
      boost::replace_all(text, mark, value);
    }
    files::write_output(fs::path(name) / file, text);
  };
  write("CMakeLists.txt", project_cmake.text);
  write("README.md", README_md.text);
  write(source.name, source.text);
  write(symbol + ".gbk", saxpy_gbk.text);
  std::cout << fmt::format(
      "Wrote ./{0}. To build and run it:\n\n  cd {0}\n  cmake -S . -B build && cmake --build "
      "build\n"
      "  gpubench-host validate build/{0}.so\n"
      "  gpubench-host --plugin-dir build --workload {0}\n",
      name);
  return exit_code::success;
}

}  // namespace gpubench::cli
