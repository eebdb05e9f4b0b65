// Runs cases on devices through one worker at a time, which it replaces as needed.
#pragma once

#include <memory>

#include "sweep/cases.hpp"
#include "sweep/worker_client.hpp"

namespace gpubench::sweep {

/// What is known of each device, by id. It outlasts workers.
using calibrations = std::map<std::string, protocol::calibration>;

/// A crash or a lost device, which something that an earlier case left behind can cause.
bool ended_its_worker(const results::case_result& result);

class device_runner {
 public:
  device_runner(const case_list& list, calibrations& known);

  /// Runs `call` on the case's device. Whatever goes wrong there comes back as a result with a
  /// status and a reason. A case is audited once, and
  /// one that crashes a worker which others have used is tried again in a fresh one. Throws if the
  /// case's plugins or files have changed on disk.
  protocol::case_reply run(const sweep_case& subject, protocol::case_call call);

  /// Whether the worker that `subject` last ran in had run another case before it.
  [[nodiscard]] bool shared_worker(const sweep_case& subject) const;
  /// The next case gets a fresh worker.
  void retire();
  void pause();

 private:
  using setup = std::pair<const device_entry*, results::setting_map>;

  protocol::case_reply ask(const sweep_case& subject, const protocol::case_call& call);
  void require_unchanged(const sweep_case& subject);
  /// Nothing if the device is open; else what each of its cases gets.
  std::optional<results::case_result> open(const setup& wanted);

  seconds timeout_;
  calibrations& known_;
  std::unique_ptr<worker_client> worker_;
  std::unique_ptr<worker_client> leaving_;
  setup opened_;
  std::vector<const sweep_case*> earlier_cases_;  ///< in the present worker
  std::map<std::pair<const sweep_case*, results::setting_map>, protocol::audit_findings>
      audited_;  ///< by params
  std::map<setup, results::case_result> lost_;
  std::map<std::string, std::filesystem::file_time_type> written_;
};

}  // namespace gpubench::sweep
