// What the host and a worker say to each other: one JSON object a line, over a socket.
//
// The host sends {"<request's name>": request}. The worker sends any number of {"stage": text},
// each of which restarts the time-out, and then {"reply": reply} or {"status": n, "reason": text}.
#pragma once

#include "protocol/case_request.hpp"
#include "protocol/descriptions.hpp"

namespace gpubench::protocol {

/// gpubench-host runs as a worker when this is its first argument.
constexpr const char* worker_flag = "--worker";

struct describe_request {
  static constexpr const char* name = "describe";
  using reply = plugin_info;
  std::string path;
};
GB_JSON_FIELDS(describe_request, path)

struct list_request {
  static constexpr const char* name = "list";
  using reply = device_listing;
  std::string path;
  std::string backend;
};
GB_JSON_FIELDS(list_request, path, backend)

struct sizes_request {
  static constexpr const char* name = "sizes";
  using reply = std::vector<std::uint64_t>;
  std::string path;
  std::string workload;
  device_info device;
};
GB_JSON_FIELDS(sizes_request, path, workload, device)

struct open_request {
  static constexpr const char* name = "open";
  using reply = calibration;
  std::string path;
  std::string backend;
  std::uint64_t index = 0;
  std::string device_name;  ///< as listed, to notice a device that has moved
  results::setting_map options;
  calibration known;
};
GB_JSON_FIELDS(open_request, path, backend, index, device_name, options, known)

/// All but `validate` are the functions of measure::measurement.
BOOST_DEFINE_ENUM_CLASS(case_action, measure, screen, begin, take_turn, end, validate)

struct case_reply {
  round_result round;
  nanoseconds time{0};            ///< of screen and take_turn
  std::uint64_t batch = 1;        ///< of begin
  bool worker_is_spoilt = false;  ///< the case left something behind that could affect the next
};
GB_JSON_FIELDS(case_reply, round, time, batch, worker_is_spoilt)

struct case_call {
  static constexpr const char* name = "case";
  using reply = case_reply;
  case_action action = case_action::measure;
  case_request request;
  nanoseconds drop_above{0};                                ///< for screen
  results::phase_kind phase = results::phase_kind::kernel;  ///< for take_turn, with batch
  std::uint64_t batch = 1;
};
GB_JSON_FIELDS(case_call, action, request, drop_above, phase, batch)

}  // namespace gpubench::protocol
