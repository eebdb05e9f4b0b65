#include "base/files/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <charconv>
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

/// N for /dev/fd/N and /proc/self/fd/N.
std::optional<int> descriptor_named(const fs::path& path) {
  const std::string name = path.filename();
  int number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  std::error_code missing;
  const bool found = error == std::errc{} && end == name.data() + name.size() &&
                     fs::equivalent(path.parent_path(), "/proc/self/fd", missing);
  return found ? std::optional(number) : std::nullopt;
}

/// The file that a write lands in, and a temporary one beside it.
struct replacement {
  fs::path target;
  fs::path temporary;

  explicit replacement(const fs::path& path)
      : target(link_target(path)), temporary(fmt::format("{}.{}.tmp", target.string(), getpid())) {}
  replacement(const replacement&) = delete;
  replacement& operator=(const replacement&) = delete;
  ~replacement() { unlink(temporary.c_str()); }
};

}  // namespace

fs::path link_target(const fs::path& path) {
  constexpr int most_links = 40;  // as the kernel allows
  fs::path target = path;
  for (int links = 0; !descriptor_named(target) && fs::is_symlink(target); ++links) {
    if (links == most_links) {
      errno = ELOOP;
      cannot_write(path);
    }
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

bool is_stream(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing) || descriptor_named(link_target(path));
}

void require_writable(const fs::path& path) {
  try {
    if (fs::is_directory(path) || !path.has_filename()) {
      throw bad_input(fmt::format("cannot write '{}': name a file, not a folder", path.string()));
    }
    const fs::path target = link_target(path);
    if (target.extension() == ".partial") {
      throw bad_input(fmt::format("{} is the name of a partial file; give --output as {}",
                                  target.string(),
                                  (target.parent_path() / target.stem()).string()));
    }
    if (const auto number = descriptor_named(target)) {
      if (const int flags = fcntl(*number, F_GETFL); flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        throw bad_input(fmt::format("cannot write {}: descriptor {} is not open for writing",
                                    path.string(), *number));
      }
      return;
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
  } else if (const auto number = descriptor_named(link_target(*path))) {
    // Opening it by name would lose the place, and the append mode, that the shell gave it.
    write_all(*number, content, *path);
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
