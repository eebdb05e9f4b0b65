#include "sweep/worker_client.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <gpubench/cpp/boundary.hpp>

#include "base/json/reflect.hpp"
#include "base/system/interrupt.hpp"

namespace gpubench::sweep {
namespace {

using namespace std::chrono_literals;

/// The host wakes this often while it waits. Time counts in slices, so that a sweep which was
/// suspended does not time out on waking.
constexpr std::chrono::milliseconds slice = 250ms;

/// A worker repeats its stage at most this often, as each message wakes the host.
seconds pulse_for(seconds timeout) { return std::min<seconds>(timeout / 4, 1s); }

std::pair<files::descriptor, files::descriptor> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  }
  return {files::descriptor(ends[0]), files::descriptor(ends[1])};
}

}  // namespace

worker_client::worker_client(seconds timeout) : worker_client(timeout, socket_pair()) {}

worker_client::worker_client(seconds timeout,
                             std::pair<files::descriptor, files::descriptor> sockets)
    : timeout_(timeout),
      channel_(std::move(sockets.first)),
      process_({protocol::worker_flag, fmt::to_string(sockets.second.get()),
                fmt::to_string(pulse_for(timeout).count())},
               sockets.second.get()) {}

worker_client::~worker_client() {
  if (!busy_) {
    dismiss();
    process_.wait(2s);
  }
}

void worker_client::dismiss() {
  channel_.close();
  resume();
}

void worker_client::pause() {
  paused_ = true;
  process_.send_signal(SIGSTOP);
}

void worker_client::resume() {
  if (std::exchange(paused_, false)) {
    process_.send_signal(SIGCONT);
  }
}

void worker_client::report_end(const std::string& stage) {
  const std::optional<int> status = process_.wait(5s);
  std::string how = "closed its connection";
  if (status && WIFSIGNALED(*status)) {
    how = fmt::format(
        "died of SIG{} ({})",
        sigabbrev_np(WTERMSIG(*status)) != nullptr ? sigabbrev_np(WTERMSIG(*status)) : "NAL",
        WTERMSIG(*status) == SIGKILL ? "killed from outside, or out of memory"
                                     : strsignal(WTERMSIG(*status)));
  } else if (status) {
    how = fmt::format("called exit({})", WEXITSTATUS(*status));
  }
  throw worker_ended(results::case_status::crashed,
                     fmt::format("the worker {} while {}", how, stage));
}

json::value worker_client::await_reply() {
  std::string stage = "starting";
  for (seconds silent{0}; silent <= timeout_ + pulse_for(timeout_);) {
    std::optional<json::value> message;
    try {
      message = channel_.receive(static_cast<int>(slice.count()));
    } catch (const bad_input&) {
      throw worker_ended(results::case_status::crashed, "the worker sent nonsense while " + stage);
    }
    system::throw_if_interrupted();
    if (!message) {
      if (channel_.ended() || process_.wait(0ms)) {
        report_end(stage);
      }
      silent += slice;
    } else if (const json::value* next = message->as_object().if_contains("stage")) {
      stage = next->as_string().c_str();
      silent = {};
    } else {
      busy_ = false;
      if (const json::value* status = message->as_object().if_contains("status")) {
        throw failure(status->to_number<gb_status>(), message->at("reason").as_string().c_str());
      }
      return std::move(message->at("reply"));
    }
  }
  throw worker_ended(
      results::case_status::timeout,
      fmt::format("the worker hung for {} s while {}; if that only needs longer, raise --timeout",
                  timeout_.count(), stage));
}

template <class Request>
void worker_client::send(const Request& request) {
  resume();
  busy_ = true;
  channel_.send(json::object{{Request::name, json::to_value(request)}});
}

template <class Request>
typename Request::reply worker_client::receive() {
  typename Request::reply reply;
  json::read_into(await_reply(), reply);
  return reply;
}

#define GB_INSTANTIATE(request)                      \
  template void worker_client::send(const request&); \
  template request::reply worker_client::receive<request>();
GB_INSTANTIATE(protocol::describe_request)
GB_INSTANTIATE(protocol::list_request)
GB_INSTANTIATE(protocol::sizes_request)
GB_INSTANTIATE(protocol::open_request)
GB_INSTANTIATE(protocol::case_call)

}  // namespace gpubench::sweep
