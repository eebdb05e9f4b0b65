// The build keeps each folder of host/ from using those above it.
#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "base/files/input.hpp"
#include "support/sweep.hpp"

namespace gpubench::test {
namespace {

using layer_set = std::set<std::string>;

finished compile_in(const std::string& layer, const std::string& source, const words& options) {
  const scratch_dir dir;
  return run(
      words{"g++", "@" + fixture_dir("layers") + '/' + layer, dir.write("a.cpp", source)} + options,
      {}, dir.path());
}

/// Asks the compiler which folders' headers it finds.
layer_set seen_from(const std::string& layer) {
  std::string source;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(SOURCE_DIR "/host")) {
    if (const fs::path header = fs::relative(file, SOURCE_DIR "/host");
        header.extension() == ".hpp") {
      source += "#if __has_include(\"" + header.string() + "\")\n" + header.begin()->string() +
                "\n#endif\n";
    }
  }
  std::istringstream found(compile_in(layer, source, {"-E", "-P"}).out);
  return {std::istream_iterator<std::string>(found), {}};
}

}  // namespace

TEST_CASE("a layer finds the headers of those below it, and no others") {
  const words bottom{"base", "stats", "results"};
  const words parent = bottom + words{"protocol", "config", "tuning", "sweep"};
  const std::map<std::string, words> expected{
      {"base", {"base"}},
      {"stats", {"base", "stats"}},
      {"results", bottom},
      {"analysis", bottom + words{"analysis"}},
      {"protocol", bottom + words{"protocol"}},
      {"measure", bottom + words{"protocol", "measure"}},
      {"worker", bottom + words{"protocol", "measure", "worker"}},
      {"config", bottom + words{"protocol", "config"}},
      {"tuning", bottom + words{"protocol", "config", "tuning"}},
      {"sweep", parent},
      {"compare", parent + words{"compare"}},
      {"formats", parent + words{"compare", "analysis", "formats"}},
      {"cli", parent + words{"compare", "analysis", "formats", "cli"}}};
  for (const fs::directory_entry& folder : fs::directory_iterator(SOURCE_DIR "/host")) {
    if (const std::string layer = folder.path().filename(); folder.is_directory()) {
      const words& wanted = expected.at(layer);
      CHECK_MESSAGE(seen_from(layer) == layer_set(wanted.begin(), wanted.end()), layer);
    }
  }
  CHECK(contains(compile_in("sweep", "#include \"cli/exit.hpp\"\n", {"-E"}).err, "No such file"));
}

TEST_CASE("no include climbs out of its layer by a relative path") {
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(SOURCE_DIR "/host")) {
    if (file.is_regular_file()) {
      CHECK_MESSAGE(!contains(files::read_file(file), "#include \".."), file.path().string());
    }
  }
}

TEST_CASE("only the worker's layer can load a library") {
  const std::string loads = "#include <dlfcn.h>\nint main() { return !dlopen(\"a.so\", 0); }\n";
  for (const fs::directory_entry& layer : fs::directory_iterator(fixture_dir("layers"))) {
    const std::string name = layer.path().filename();
    CHECK_MESSAGE((compile_in(name, loads, {}).exit_code == 0) == (name == "worker"), name);
  }
}

}  // namespace gpubench::test
