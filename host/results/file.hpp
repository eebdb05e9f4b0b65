// A results document as text and as a file.
#pragma once

#include <filesystem>

#include "results/model.hpp"

namespace gpubench::results {

/// Strict JSON, one result a line.
std::string to_text(const document& content);

/// Reads results, or a partial file as an incomplete run. Throws bad_input naming the cause. Every
/// result that comes back has its device in `devices`, and has a kernel time if, and only if, its
/// status says that it was timed.
document from_text(std::string_view text);

/// Throws bad_input for a result that from_text would refuse.
void require_consistent(const case_result& result);

/// As from_text, with the path in its messages. "-" is standard input.
document load(const std::filesystem::path& path);

}  // namespace gpubench::results
