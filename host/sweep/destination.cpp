#include "sweep/destination.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <ctime>

#include "base/files/descriptor.hpp"
#include "base/files/output.hpp"
#include "base/system/machine.hpp"
#include "base/text/terminal.hpp"
#include "results/file.hpp"

namespace gpubench::sweep {
namespace {

namespace fs = std::filesystem;

std::string rank() {
  for (const char* name : {"SLURM_PROCID", "OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (const auto value = system::environment(name)) {
      return *value;
    }
  }
  return "0";
}

fs::path new_time_stamped_file() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  const std::string stem = fmt::format("gpubench-{:%Y%m%d-%H%M%S}", local);
  std::string name = stem + ".json";
  for (int number = 2; fs::exists(name) || fs::exists(name + ".partial"); ++number) {
    name = fmt::format("{}-{}.json", stem, number);
  }
  return name;
}

bool succeeds(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::system_error& error) {
    text::notice(error.what());
    return false;
  }
}

}  // namespace

std::optional<fs::path> output_path(const std::optional<fs::path>& named,
                                    const std::optional<results::shard_part>& shard) {
  if (!named) {
    return isatty(STDOUT_FILENO) != 0 ? std::optional(new_time_stamped_file()) : std::nullopt;
  }
  std::string name = *named;
  boost::replace_all(name, "{host}", system::machine_name());
  boost::replace_all(name, "{rank}", rank());
  boost::replace_all(name, "{shard}", std::to_string(shard ? shard->index : 0));
  return name;
}

bool deliver(const results::document& content, const std::optional<fs::path>& output) {
  const std::string text = results::to_text(content);
  if (succeeds([&] { files::write_output(output, text); })) {
    return true;
  }
  const auto to_standard_output = [&] {
    files::write_output(std::nullopt, text);
    text::notice("the results went to standard output instead");
  };
  const auto to_temporary_file = [&] {
    std::string name = fs::temp_directory_path() / "gpubench-XXXXXX.json";
    const files::descriptor file(mkstemps(name.data(), int{sizeof ".json" - 1}));
    files::write_all(file.get(), text, name);
    text::notice(fmt::format("the results went to {} instead", name));
  };
  // A terminal is the last resort, and standard output no resort if it is what failed.
  const bool piped = output && isatty(STDOUT_FILENO) == 0;
  if (!(piped && succeeds(to_standard_output)) && !succeeds(to_temporary_file)) {
    succeeds([&] { files::write_all(STDERR_FILENO, text, "to standard error"); });
  }
  return false;
}

}  // namespace gpubench::sweep
