#include "sweep/device_runner.hpp"

#include <fmt/format.h>

#include <gpubench/cpp/boundary.hpp>

#include "results/flags.hpp"

namespace gpubench::sweep {
namespace {

using results::case_status;

constexpr int most_open_attempts = 3;

std::vector<std::string> files_of(const sweep_case& subject) {
  std::vector<std::string> paths{subject.workload->path, subject.device->backend->path};
  paths.append_range(subject.workload->files);
  paths.append_range(subject.device->backend->files);
  for (const auto& [name, path] : subject.input_files) {
    paths.push_back(path);
  }
  return paths;
}

std::filesystem::file_time_type write_time(const std::string& path) {
  std::error_code missing;
  return std::filesystem::last_write_time(path, missing);
}

}  // namespace

bool ended_its_worker(const results::case_result& result) {
  return result.status == case_status::crashed ||
         result.reason.value_or("").starts_with(protocol::device_lost_prefix);
}

device_runner::device_runner(const case_list& list, calibrations& known)
    : timeout_(*list.measure.timeout), known_(known) {
  for (const sweep_case& each : list.cases) {
    for (const std::string& path : files_of(each)) {
      if (!written_.contains(path)) {
        written_[path] = write_time(path);
      }
    }
  }
}

void device_runner::retire() {
  if (worker_) {
    // It exits while the next one starts, and is gone before that one takes a sample.
    worker_->dismiss();
    leaving_ = std::move(worker_);
  }
}

void device_runner::pause() {
  if (worker_) {
    worker_->pause();
  }
}

void device_runner::require_unchanged(const sweep_case& subject) {
  for (const std::string& path : files_of(subject)) {
    if (written_.at(path) != write_time(path)) {
      throw std::runtime_error(fmt::format(
          "{} changed during the run, so rounds would not compare; put it back to resume", path));
    }
  }
}

std::optional<results::case_result> device_runner::open(const setup& wanted) {
  if (worker_ && opened_ == wanted) {
    return std::nullopt;
  }
  earlier_cases_.clear();
  const device_entry& device = *wanted.first;
  protocol::calibration& known = known_[device.id];
  for (int attempt = 1; !lost_.contains(wanted); ++attempt) {
    retire();
    if (!known.done) {
      leaving_.reset();  // calibration times things
    }
    results::case_result failed;
    try {
      worker_ = std::make_unique<worker_client>(timeout_);
      known = worker_->call(protocol::open_request{device.backend->path, device.backend->name,
                                                   device.index, device.info.name, wanted.second,
                                                   known});
      opened_ = wanted;
      leaving_.reset();
      return std::nullopt;
    } catch (const worker_ended& ended) {
      failed = {.status = ended.status, .reason = ended.what()};
    } catch (const failure& error) {
      failed = {.status = error.status() == GB_UNSUPPORTED ? case_status::unsupported
                                                           : case_status::error,
                .reason = error.what()};
    }
    worker_.reset();
    if (attempt == most_open_attempts || failed.status == case_status::unsupported ||
        failed.status == case_status::timeout) {
      failed.reason = fmt::format("{} cannot be opened: {}", device.id, *failed.reason);
      lost_[wanted] = std::move(failed);
    }
  }
  return lost_.at(wanted);
}

protocol::case_reply device_runner::ask(const sweep_case& subject,
                                        const protocol::case_call& call) {
  protocol::case_reply reply;
  if (auto failed = open({subject.device, subject.key.place.options})) {
    reply.round.result = std::move(*failed);
    return reply;
  }
  try {
    reply = worker_->call(call);
    known_[subject.device->id] = reply.round.device;
  } catch (const worker_ended& ended) {
    reply.round.result = {.status = ended.status, .reason = ended.what()};
  } catch (const failure& error) {
    reply.round.result = {.status = case_status::error, .reason = error.what()};
  }
  // A case that went wrong may have damaged anything in its process.
  if (is_failure(reply.round.result.status) || reply.worker_is_spoilt) {
    worker_.reset();
  }
  return reply;
}

protocol::case_reply device_runner::run(const sweep_case& subject, protocol::case_call call) {
  using enum protocol::case_action;
  require_unchanged(subject);
  if (call.action == take_turn || call.action == end) {
    return ask(subject, call);
  }
  const std::pair audit_key(&subject, call.request.params);
  if (const auto known = audited_.find(audit_key); known != audited_.end()) {
    call.request.audited = known->second;
  }
  const bool reuses_worker = worker_ && opened_ == setup(subject.device, subject.key.place.options);
  protocol::case_reply reply = ask(subject, call);
  // A check that crashes or hangs on wrong outputs has not accepted them.
  if (reply.round.result.reason.value_or("").contains(protocol::trying_the_check)) {
    call.request.spares_the_check = true;
    reply = ask(subject, call);
  } else if (reuses_worker && ended_its_worker(reply.round.result) && shared_worker(subject)) {
    std::set<std::string> suspects;
    for (const sweep_case* each : earlier_cases_) {
      suspects.insert(each->key.id());
    }
    reply = ask(subject, call);
    if (results::case_result& result = reply.round.result; !ended_its_worker(result)) {
      set_flag(result, results::flag::crashed_once);
      result.shared_worker.emplace(suspects.begin(), suspects.end());
    }
  }
  earlier_cases_.push_back(&subject);
  if (reply.round.audited && call.action != screen) {
    audited_[audit_key] = *reply.round.audited;
    // A driver may move a buffer to the host once it has been mapped as often as an audit maps it.
    if (!call.request.audited && call.action == measure &&
        call.request.memory == results::memory_mode::mapped &&
        subject.device->info.limits.kind != GB_DEVICE_CPU) {
      return run(subject, call);
    }
  }
  return reply;
}

bool device_runner::shared_worker(const sweep_case& subject) const {
  return std::ranges::any_of(earlier_cases_,
                             [&](const sweep_case* each) { return each != &subject; });
}

}  // namespace gpubench::sweep
