#include <map>
#include <ranges>

#include "base/system/interrupt.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "cli/commands.hpp"

namespace gpubench::cli {
namespace {

exit_code dispatch(const std::vector<std::string>& given) {
  if (given.empty() || given[0].starts_with('-')) {
    return run_command(given);
  }
  const std::vector<std::string> rest(given.begin() + 1, given.end());
  if (given[0].ends_with(".json")) {
    throw bad_input(
        "to run a config, put --config before it; to read results, put `report` before them");
  }
  const std::map<std::string, decltype(&run_command)> commands{{"ab", ab_command},
                                                               {"compare", compare_command},
                                                               {"list", list_command},
                                                               {"merge", merge_command},
                                                               {"new", new_command},
                                                               {"report", report_command},
                                                               {"validate", validate_command}};
  const auto keys = std::views::keys(commands);
  const std::vector<std::string> names(keys.begin(), keys.end());
  return commands.at(names[text::choose("command", given[0], names)])(rest);
}

}  // namespace

exit_code execute(const std::vector<std::string>& given) {
  try {
    return dispatch(given);
  } catch (const system::interrupted& signal) {
    text::notice("interrupted");
    return exit_code_for(signal);
  } catch (const bad_input& error) {
    text::notice(error.what());
    return exit_code::bad_input;
  } catch (const std::exception& error) {
    text::notice(error.what());
    return exit_code::failed;
  }
}

}  // namespace gpubench::cli
