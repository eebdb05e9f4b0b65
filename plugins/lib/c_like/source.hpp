// The text that a compiler for a C-like kernel language, OpenCL C or CUDA, is given.
#pragma once

#include <gpubench/cpp/session.hpp>
#include <string>
#include <string_view>

namespace gpubench::c_like {

enum class form_kind { item, group, own };

form_kind kind_of(const compilation& request);

/// The name of the kernel function in `translation_unit(request, ...)`.
std::string entry_name(const compilation& request);

/// A file's text, marked so that compiler messages give its own name and lines.
std::string with_line_mark(const gb_source& file);

/// For a compiler that ignores those marks, as NVIDIA's for OpenCL does: turns each "<kernel>:LINE"
/// in its `log` into the file and line that it came from, given the `text` that was compiled.
std::string translate_log(std::string_view text, std::string_view log);

/// Portable text with all that it needs, or an API's own source after its constants. `prelude`
/// supplies the dialect's types and functions, and the macros that frame.inc lists.
std::string translation_unit(const compilation& request, std::string_view prelude);

/// The arguments that a portable kernel takes after those of its signature: the first item of the
/// piece along each axis, then its item counts. An API's own source takes none.
std::vector<std::uint32_t> piece_arguments(form_kind form, const gb_command& dispatch);

/// Throws unless a step passes as many arguments as its kernel takes.
void check_argument_count(std::string_view kernel, std::size_t taken, std::size_t passed);

/// What to throw for a kernel that needs more group memory than there is.
unsupported too_much_group_memory(std::string_view kernel, std::uint64_t needed_bytes,
                                  std::uint64_t limit_bytes);

/// What to throw for a kernel that did not compile.
failure compile_failure(std::string_view kernel, std::string_view code, std::string_view log);

}  // namespace gpubench::c_like
