#include "worker/serve.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>

#include <fstream>

#include "base/json/reflect.hpp"
#include "base/system/floating_point.hpp"
#include "base/system/suspension.hpp"
#include "base/text/names.hpp"
#include "base/text/terminal.hpp"
#include "measure/drift_reference.hpp"
#include "measure/measurement.hpp"
#include "measure/validation.hpp"
#include "protocol/channel.hpp"
#include "worker/describe.hpp"
#include "worker/loader.hpp"
#include "worker/thread_environment.hpp"

namespace gpubench::worker {
namespace {

/// Counted from the worker's start, so that a double holds it to a fraction of a nanosecond.
nanoseconds now() {
  static const auto start = std::chrono::steady_clock::now();
  return std::chrono::steady_clock::now() - start;
}

class server {
 public:
  server(int socket, seconds pulse) : host_(files::descriptor(socket)), pulse_(pulse) {}

  void run() {
    while (!host_.ended()) {
      if (const std::optional<json::value> message = host_.receive(-1)) {
        stage_.clear();
        try {
          checked_call([&](auto* sink) { return guarded(sink, [&] { dispatch(*message); }); });
        } catch (const failure& error) {
          host_.send(json::object{{"status", error.status()}, {"reason", error.what()}});
        }
      }
    }
  }

 private:
  template <class Request, class Answer>
  void answer_if(const json::value& message, const char* stage, const Answer& answer) {
    if (const json::value* given = message.as_object().if_contains(Request::name)) {
      announce(stage);
      host_.send(
          json::object{{"reply", json::to_value(answer(json::from_value<Request>(*given)))}});
    }
  }

  void dispatch(const json::value& message) {
    answer_if<protocol::describe_request>(message, "loading it", describe);
    answer_if<protocol::list_request>(message, "listing devices", list_devices);
    answer_if<protocol::sizes_request>(message, "choosing sizes", default_sizes);
    answer_if<protocol::open_request>(message, "loading the backend",
                                      [&](const auto& given) { return open(given); });
    answer_if<protocol::case_call>(message, "planning",
                                   [&](const auto& given) { return run_case(given); });
  }

  void announce(std::string_view stage) {
    if (stage != stage_ || now() - announced_ >= pulse_) {
      stage_ = stage;
      announced_ = now();
      host_.send(json::object{{"stage", stage_}});
    }
  }

  protocol::calibration open(const protocol::open_request& request) {
    device_.emplace(load_backend(request.path, request.backend), request.index, request.options,
                    measure::surroundings{now, [this](std::string_view stage) { announce(stage); },
                                          system::was_suspended},
                    request.known);
    if (describe_device(device_->backend.device()).name != request.device_name) {
      throw std::runtime_error(
          fmt::format("device {} is no longer '{}'", request.index, request.device_name));
    }
    reference_.emplace(*device_);
    return device_->known;
  }

  protocol::case_reply run_case(const protocol::case_call& call) {
    protocol::case_reply reply;
    measure::recording_failure(result_, [&] { act(call, reply); });
    reply.round = {.result = result_, .device = device_->known};
    if (measurement_ && was_timed(result_.status)) {
      reply.round.slowest_probe = measurement_->slowest_probe();
      reply.round.audited = measurement_->findings();
    }
    const bool goes_on =
        was_timed(result_.status) && (call.action == protocol::case_action::begin ||
                                      call.action == protocol::case_action::take_turn);
    // After a failure this process is killed. A stray thread may still be using the case's memory.
    if (!goes_on && !is_failure(result_.status)) {
      announce("freeing the case");
      measurement_.reset();
      result_ = {};
    }
    // The backend's threads may have taken the mode on too, so it cannot just be put back.
    reply.worker_is_spoilt = !goes_on && !system::has_default_floating_point_mode();
    return reply;
  }

  void act(const protocol::case_call& call, protocol::case_reply& reply) {
    if (call.action == protocol::case_action::take_turn) {
      reply.time = measurement_.value().take_turn(call.phase, call.batch);
      return;
    }
    if (call.action == protocol::case_action::end) {
      return measurement_.value().end();
    }
    measurement_.reset();
    result_ = {};
    if (call.action == protocol::case_action::measure) {
      // Before the case exists, so that nothing that it starts can move the reference.
      if (const std::optional<nanoseconds> time = reference_.value().time()) {
        result_.reference_ns = std::vector{time->count()};
      }
      announce("planning");
    }
    const gb_workload* workload = load_workload(call.request.plugin_path, call.request.workload);
    if (call.action == protocol::case_action::validate) {
      return measure::validate(device_.value(), workload, call.request, result_);
    }
    measurement_.emplace(device_.value(), workload, call.request, result_);
    if (call.action == protocol::case_action::screen) {
      reply.time = measurement_->screen(call.drop_above);
    } else if (call.action == protocol::case_action::begin) {
      reply.batch = measurement_->begin();
    } else {
      measurement_->measure();
    }
  }

  protocol::channel host_;
  seconds pulse_;
  std::string stage_;
  nanoseconds announced_{0};
  std::optional<measure::calibrated_device> device_;
  std::optional<measure::drift_reference> reference_;
  results::case_result result_;
  std::optional<measure::measurement> measurement_;
};

}  // namespace

void serve(const std::vector<std::string>& arguments) {
  const int socket = std::stoi(arguments.at(0));
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  prctl(PR_SET_NAME, program_invocation_short_name);  // or ps and top would show "exe"
  system::watch_for_suspension();
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::ofstream("/proc/self/oom_score_adj")
      << 1000;  // short of memory, lose a case and not the sweep
  set_thread_environment();

  server serving(socket, seconds(std::stod(arguments.at(1))));
  serving.run();
  // Drivers and plugins are not torn down: that is slow, and can crash or hang.
  std::_Exit(0);
}

}  // namespace gpubench::worker
