// The host's side of one worker.
#pragma once

#include "protocol/channel.hpp"
#include "protocol/messages.hpp"
#include "sweep/worker_process.hpp"

namespace gpubench::sweep {

/// The worker crashed, exited or was killed for taking too long.
struct worker_ended : std::runtime_error {
  worker_ended(results::case_status status, const std::string& reason)
      : runtime_error(reason), status(status) {}
  results::case_status status;
};

class worker_client {
 public:
  /// `timeout` is for each stage of a request.
  explicit worker_client(seconds timeout);
  worker_client(const worker_client&) = delete;
  worker_client& operator=(const worker_client&) = delete;
  ~worker_client();

  template <class Request>
  void send(const Request& request);

  /// Throws gpubench::failure if the request failed, worker_ended, or system::interrupted.
  template <class Request>
  typename Request::reply receive();

  template <class Request>
  typename Request::reply call(const Request& request) {
    send(request);
    return receive<Request>();
  }

  /// A paused worker's threads, which may spin when idle, take no time from another's samples.
  void pause();
  /// Lets it exit while the host goes on; the destructor waits for it.
  void dismiss();

 private:
  worker_client(seconds timeout, std::pair<files::descriptor, files::descriptor> sockets);
  void resume();
  json::value await_reply();
  [[noreturn]] void report_end(const std::string& stage);

  seconds timeout_;
  protocol::channel channel_;
  worker_process process_;
  bool busy_ = false;
  bool paused_ = false;
};

}  // namespace gpubench::sweep
