#include "sweep/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/files/input.hpp"
#include "base/files/output.hpp"
#include "base/json/parse.hpp"
#include "base/text/terminal.hpp"

namespace gpubench::sweep {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// At most this much work is lost with the power.
constexpr auto sync_interval = 10s;

struct stat status_of(const files::descriptor& file) {
  struct stat status{};
  fstat(file.get(), &status);
  return status;
}

std::vector<std::string> device_texts(const results::document& head) {
  std::vector<std::string> texts;
  texts.reserve(head.devices.size());
  for (const results::device_record& each : head.devices) {
    texts.push_back(fmt::format("{} on {} ({}, driver {}{})", each.id, each.machine, each.name,
                                each.driver, each.uuid ? ", " + *each.uuid : ""));
  }
  return texts;
}

/// Less the time-out, which changes no result, and which a user may need to raise.
json::value config_of(const results::partial_header& header) {
  json::value config = json::parse(header.head.run.config.text);
  json::value* measure = config.is_object() ? config.get_object().if_contains("measure") : nullptr;
  if (measure != nullptr && measure->is_object()) {
    measure->get_object().erase("timeout");
  }
  return config;
}

/// Empty if there is none.
std::string difference(const results::partial_header& then, const results::partial_header& now) {
  if (then.head.run.version != now.head.run.version) {
    return fmt::format("gpubench changed from version {}", then.head.run.version);
  }
  const auto old_devices = device_texts(then.head);
  const auto new_devices = device_texts(now.head);
  if (old_devices != new_devices) {
    return fmt::format("a device or driver changed: it ran on {}; now there is {}",
                       fmt::join(old_devices, ", "), fmt::join(new_devices, ", "));
  }
  if (config_of(then) != config_of(now) || then.cases_hash != now.cases_hash) {
    return "the config or the run options changed";
  }
  for (const results::plugin_record& plugin : now.head.plugins) {
    if (!std::ranges::contains(then.head.plugins, plugin)) {
      return fmt::format("plugin '{}' changed{}", plugin.name,
                         plugin.files.empty() ? "" : ", or a file that it reads did");
    }
  }
  for (const auto& input : now.inputs) {
    if (!std::ranges::contains(then.inputs, input)) {
      return fmt::format("input file {} changed", input.first);
    }
  }
  return "";
}

}  // namespace

journal::journal(const fs::path& output) : path_(output.string() + ".partial") { lock(); }

journal::~journal() {
  if (file_.is_open() && status_of(file_).st_size == 0) {
    remove();
  }
}

void journal::lock() {
  // A run that was just ending may have removed the file between the open and the lock.
  do {
    files::descriptor file(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!file.is_open()) {
      throw bad_input(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
    }
    if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw bad_input(fmt::format(
          "{} is held by a run that is still going; wait for it, or choose another --output",
          path_.string()));
    }
    file_ = std::move(file);
  } while (status_of(file_).st_nlink == 0);
}

void journal::start(const results::partial_header& header) {
  if (status_of(file_).st_size > 0) {
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(aside); ++number) {
      aside = fmt::format("{}.{}", path_.string(), number);
    }
    fs::rename(path_, aside);
    text::notice(fmt::format(
        "moved an unfinished run's partial file aside, to {}; --resume would have continued it",
        aside.string()));
    lock();
  }
  write(results::to_line(header));
}

results::round_accumulator journal::resume(results::partial_header& header) {
  const std::string text = files::read_file(path_);
  if (!text.contains('\n')) {
    text::notice(fmt::format("{} holds nothing to resume, so the sweep starts from the beginning",
                             path_.string()));
    start(header);
    return {};
  }
  try {
    results::partial_run earlier = results::read_partial(text);
    if (const std::string changed = difference(earlier.header, header); !changed.empty()) {
      throw bad_input(changed);
    }
    fs::resize_file(path_, earlier.whole_bytes);
    results::run_record& run = header.head.run;
    run.started = earlier.header.head.run.started;
    run.commit = earlier.header.head.run.commit;  // the plugins are still those of that commit
    run.label = run.label ? run.label : earlier.header.head.run.label;
    return std::move(earlier.rounds);
  } catch (const bad_input& error) {
    throw bad_input(fmt::format(
        "cannot resume {}: {}. Without --resume, the sweep starts afresh and keeps that file",
        path_.string(), error.what()));
  }
}

void journal::write(std::string_view line) {
  try {
    if (intact_) {
      files::write_all(file_.get(), line, path_);
    }
  } catch (const std::system_error& error) {
    intact_ = false;
    text::notice(
        fmt::format("{}; the sweep goes on, but could not be resumed from here", error.what()));
  }
}

void journal::append(const results::round_entry& entry) {
  write(results::to_line(entry));
  if (const auto now = std::chrono::steady_clock::now(); now - synced_ > sync_interval) {
    fdatasync(file_.get());
    synced_ = now;
  }
}

void journal::remove() {
  unlink(path_.c_str());
  file_ = files::descriptor();
}

}  // namespace gpubench::sweep
