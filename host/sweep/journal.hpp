// FILE.partial, where a running sweep keeps each round as it arrives.
#pragma once

#include <chrono>
#include <filesystem>

#include "base/files/descriptor.hpp"
#include "results/partial.hpp"

namespace gpubench::sweep {

class journal {
 public:
  /// Locks the partial file of `output`. Throws bad_input if a live run holds it.
  explicit journal(const std::filesystem::path& output);
  journal(const journal&) = delete;
  journal& operator=(const journal&) = delete;
  /// Removes the file if nothing was ever in it.
  ~journal();

  /// Starts a new run, and moves aside what an earlier one left.
  void start(const results::partial_header& header);

  /// Returns the rounds that an earlier run left, and gives `header` its starting time and commit,
  /// and its label for want of another. Throws bad_input, naming the difference, if that was
  /// another sweep than `header` describes.
  results::round_accumulator resume(results::partial_header& header);

  /// If the disk is full it says so once, and the sweep goes on.
  void append(const results::round_entry& entry);

  /// The results are safe elsewhere.
  void remove();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_intact() const { return intact_; }

 private:
  void lock();
  void write(std::string_view line);

  std::filesystem::path path_;
  files::descriptor file_;
  bool intact_ = true;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace gpubench::sweep
