// One end of the socket between the host and a worker.
#pragma once

#include <optional>

#include "base/files/descriptor.hpp"
#include "base/json/parse.hpp"

namespace gpubench::protocol {

class channel {
 public:
  explicit channel(files::descriptor socket) : socket_(std::move(socket)) {}

  /// A peer that has gone shows in `receive`, not here.
  void send(const json::value& message) const;

  /// The next message, if it comes within `wait_ms` (-1: any time) and no signal comes first.
  std::optional<json::value> receive(int wait_ms);

  [[nodiscard]] bool ended() const { return ended_; }
  void close() { socket_ = files::descriptor(); }

 private:
  files::descriptor socket_;
  std::string unread_;
  bool ended_ = false;
};

}  // namespace gpubench::protocol
