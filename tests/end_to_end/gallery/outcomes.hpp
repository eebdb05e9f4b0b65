// Running the gallery, and setting each mistake beside its twin.
#pragma once

#include <span>

#include "end_to_end/gallery/catalogue.hpp"
#include "results/model.hpp"
#include "support/process.hpp"

namespace gpubench::gallery {

/// One entry at one size on one device.
struct outcome {
  entry listed;
  results::case_result twin;
  std::optional<results::case_result> mistake;
  bool built_against_1_0 = false;

  /// Whether the mistake has a status that its kind of fault calls for. One that reuses work or
  /// escapes the clock may be ok instead, if its time is fair; that is for the caller to judge.
  [[nodiscard]] bool is_caught() const;
  /// Whether the mistake is of those two kinds, and is ok.
  [[nodiscard]] bool is_timed_shortcut() const;
};

/// `command` is a host with its options, which name the plugins' folder. Throws if it gives no
/// results, or a twin without its mistake.
std::vector<outcome> run_gallery(const test::words& command, std::span<const entry> entries);

/// The status, then the reason if there is one.
std::string describe(const results::case_result& result);

}  // namespace gpubench::gallery
