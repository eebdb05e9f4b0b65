#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "lib/glsl/shader.hpp"
#include "lib/kernel_text/defines.hpp"

namespace gpubench::glsl {
namespace {

constexpr const char* es_fma_and_precise = R"(
#ifdef GL_EXT_gpu_shader5
#extension GL_EXT_gpu_shader5 : enable
#endif)";

struct directive {
  std::string name;  ///< empty for a line of code
  std::string operand;
  std::string qualifier;  ///< such as the profile after a version
};

directive directive_of(std::string_view line) {
  directive found;
  const std::size_t start = line.find_first_not_of(" \t");
  if (start != std::string_view::npos && line[start] == '#') {
    std::string words(line.substr(start + 1));
    std::ranges::replace_if(
        words, [](char each) { return std::string_view("\"<>:").find(each) < 4; }, ' ');
    std::istringstream(words) >> found.name >> found.operand >> found.qualifier;
  }
  return found;
}

/// Whether it asks the driver for `#include`, which not every driver has.
bool enables_includes(const directive& line) {
  return line.name == "extension" && (line.operand == "GL_GOOGLE_include_directive" ||
                                      line.operand == "GL_ARB_shading_language_include");
}

bool is_es_version(const directive& line) {
  return line.name == "version" && line.qualifier.starts_with("es");
}

/// Whether a block comment is open after `line`.
bool ends_in_comment(std::string_view line, bool open) {
  for (; !line.empty(); line.remove_prefix(1)) {
    if (!open && line.starts_with("//")) {
      break;
    }
    if (line.starts_with(open ? "*/" : "/*")) {
      open = !open;
      line.remove_prefix(1);
    }
  }
  return open;
}

std::string macros_of(const compilation& request) {
  std::string text = defines(request.constants);
  std::istringstream options(request.form.options != nullptr ? request.form.options : "");
  for (std::string option; options >> option;) {
    if (option == "-D" && options >> option) {
      option.insert(0, "-D");
    }
    if (!option.starts_with("-D") || option.size() == 2) {
      throw std::invalid_argument(
          fmt::format("GLSL takes only options of the form -DNAME=TEXT, not '{}'", option));
    }
    const std::size_t equals = option.find('=');
    text += define(option.substr(2, equals - 2),
                   equals == std::string::npos ? "1" : option.substr(equals + 1));
  }
  const std::string_view entry = request.form.entry != nullptr ? request.form.entry : "";
  return entry.empty() || entry == "main" ? text : text + define(entry, "main");
}

/// Pastes headers in as text, since only some GL drivers have `#include`. Conditions are left to
/// the compiler, so whatever is wrong with an include becomes an `#error` in its place.
class includer {
 public:
  includer(const compilation& request, api target) : request_(request), target_(target) {}

  source_map expand() && {
    add_file(*request_.form.source);
    if (!has_version_) {
      throw std::invalid_argument(
          fmt::format("{} must start with #version 430 or later", request_.form.source->name));
    }
    return std::move(shader_);
  }

 private:
  void add_file(const gb_source& file) {
    open_files_.push_back(&file);
    std::size_t number = 0;
    bool in_comment = false;
    bool once = false;
    for (const std::string_view line : lines_of(file.text)) {
      const auto put = [&, at = ++number](const std::string& text) {
        shader_.add(file.name, text + '\n', at);
      };
      const directive found = in_comment ? directive{} : directive_of(line);
      in_comment = ends_in_comment(line, in_comment);
      const bool first_once = found.name == "pragma" && found.operand == "once" && !once;
      const bool replaced = found.name == "include" || found.name == "version" || first_once ||
                            enables_includes(found);
      if (!replaced) {
        put(std::string(line));
        continue;
      }
      if (found.name == "include") {
        put(add_header(found.operand));
      } else if (found.name == "version") {
        put(version_for(line));
        shader_.add("<constants>", macros_of(request_));
      } else if (first_once) {
        once = true;
        put(fmt::format("#ifndef GB_ONCE_{0}\n#define GB_ONCE_{0}", guard_of(file)));
      }
      put(in_comment ? "/*" : "");  // one that the replaced line opened
    }
    shader_.add(file.name, once ? "#endif" : "", number);
    open_files_.pop_back();
  }

  /// Returns what stands in place of the `#version` line.
  std::string version_for(std::string_view line) {
    if (!std::exchange(has_version_, true) && target_ == api::gl_es) {
      shader_ = {};  // GL ES allows not even a comment before it
      if (!is_es_version(directive_of(line))) {
        return std::string(es_version) + es_fma_and_precise;
      }
    }
    return std::string(line.substr(0, line.find("/*")));
  }

  /// Returns what stands in place of the `#include` line itself.
  std::string add_header(std::string_view path) {
    auto header = std::ranges::find(request_.headers, path, &gb_source::name);
    if (header == request_.headers.end()) {  // embedded files are named without their folder
      header =
          std::ranges::find(request_.headers, path.substr(path.rfind('/') + 1), &gb_source::name);
    }
    if (header == request_.headers.end()) {
      return fmt::format("#error {} is not among the headers given with this source", path);
    }
    if (!std::ranges::contains(open_files_, &*header)) {
      add_file(*header);
    }
    return "";
  }

  [[nodiscard]] static std::size_t guard_of(const gb_source& file) {
    return std::hash<std::string_view>{}(file.name);
  }

  const compilation& request_;
  api target_;
  source_map shader_;
  std::vector<const gb_source*> open_files_;
  bool has_version_ = false;
};

}  // namespace

source_map own_shader(const compilation& request, api target) {
  return includer(request, target).expand();
}

bool is_desktop_shader(const compilation& request) {
  return !is_portable(request) &&
         std::ranges::none_of(lines_of(request.form.source->text), is_es_version, directive_of);
}

}  // namespace gpubench::glsl
