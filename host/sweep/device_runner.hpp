// Runs cases on devices through one worker at a time, which it replaces as needed.
#pragma once

#include <memory>

#include "sweep/cases.hpp"
#include "sweep/worker_client.hpp"

namespace gpubench::sweep {

/// What is known of each device, by id. It outlasts workers.
using calibrations = std::map<std::string, protocol::calibration>;

class device_runner {
 public:
  device_runner(const case_list& list, calibrations& known);

  /// Runs `call` on the case's device. Whatever goes wrong there comes back as a result with a
  /// status and a reason. Throws if the case's plugins or files have changed on disk.
  protocol::case_reply run(const sweep_case& subject, const protocol::case_call& call);

  /// The next case gets a fresh worker.
  void retire();
  void pause();

 private:
  using setup = std::pair<const device_entry*, results::setting_map>;

  void require_unchanged(const sweep_case& subject);
  /// Nothing if the device is open; else what each of its cases gets.
  std::optional<results::case_result> open(const setup& wanted);

  seconds timeout_;
  calibrations& known_;
  std::unique_ptr<worker_client> worker_;
  std::unique_ptr<worker_client> leaving_;
  setup opened_;
  std::map<setup, results::case_result> lost_;
  std::map<std::string, std::filesystem::file_time_type> written_;
};

}  // namespace gpubench::sweep
