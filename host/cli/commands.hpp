// The commands. Each takes the arguments after its name.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "cli/exit.hpp"

namespace gpubench::cli {

/// Runs the command that the arguments name, and reports what it throws.
exit_code execute(const std::vector<std::string>& given);

exit_code run_command(const std::vector<std::string>& given);
exit_code list_command(const std::vector<std::string>& given);
exit_code report_command(const std::vector<std::string>& given);
exit_code compare_command(const std::vector<std::string>& given);
exit_code ab_command(const std::vector<std::string>& given);
exit_code merge_command(const std::vector<std::string>& given);
exit_code new_command(const std::vector<std::string>& given);
exit_code validate_command(const std::vector<std::string>& given);

}  // namespace gpubench::cli
