#include "base/files/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstring>

#include "base/error.hpp"
#include "base/files/descriptor.hpp"

namespace gpubench::files {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string& name) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + name);
}

descriptor open_for_writing(const fs::path& path, const std::string& name) {
  descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file.is_open()) {
    cannot_write(name);
  }
  return file;
}

/// The file that a write lands in, through any links, and a temporary one beside it.
struct replacement {
  fs::path target;
  fs::path temporary;

  explicit replacement(const fs::path& path)
      : target(fs::weakly_canonical(
            fs::is_symlink(path) ? path.parent_path() / fs::read_symlink(path) : path)),
        temporary(fmt::format("{}.{}.tmp", target.string(), getpid())) {}
  replacement(const replacement&) = delete;
  replacement& operator=(const replacement&) = delete;
  ~replacement() { unlink(temporary.c_str()); }
};

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing);
}

void require_writable(const fs::path& path) {
  try {
    if (fs::is_directory(path) || !path.has_filename()) {
      throw bad_input(fmt::format("cannot write '{}': name a file, not a folder", path.string()));
    }
    if (path.extension() == ".partial") {
      throw bad_input(fmt::format("{} is the name of a partial file; give --output as {}",
                                  path.string(), (path.parent_path() / path.stem()).string()));
    }
    if (fs::exists(path) && access(path.c_str(), W_OK) != 0) {
      cannot_write(path);
    }
    if (!is_stream(path)) {
      open_for_writing(replacement(path).temporary, path);
    }
  } catch (const std::system_error& error) {
    const bool no_folder = error.code() == std::errc::no_such_file_or_directory;
    throw bad_input(
        fmt::format("{}{}", error.what(), no_folder ? "; create its folder first" : ""));
  }
}

void require_other_file(const fs::path& output, const fs::path& input) {
  if (std::error_code missing; fs::equivalent(output, input, missing)) {
    throw bad_input(
        fmt::format("--output would overwrite the input {}; name another file", input.string()));
  }
}

void write_all(int descriptor, std::string_view content, const std::string& name) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) {
      cannot_write(name);
    }
    content.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void write_output(const std::optional<fs::path>& path, std::string_view content) {
  if (!path) {
    write_all(STDOUT_FILENO, content, "to standard output");
  } else if (is_stream(*path)) {
    write_all(open_for_writing(*path, *path).get(), content, *path);
  } else {
    const replacement paths(*path);
    const descriptor file = open_for_writing(paths.temporary, *path);
    if (fs::exists(paths.target)) {
      fs::permissions(paths.temporary, fs::status(paths.target).permissions());
    }
    write_all(file.get(), content, *path);
    if (fsync(file.get()) != 0 || rename(paths.temporary.c_str(), paths.target.c_str()) != 0) {
      cannot_write(*path);
    }
  }
}

}  // namespace gpubench::files
