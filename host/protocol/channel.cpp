#include "protocol/channel.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "base/json/write.hpp"

namespace gpubench::protocol {

void channel::send(const json::value& message) const {
  const std::string line = json::write(message) + '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return;
    }
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

std::optional<json::value> channel::receive(int wait_ms) {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    pollfd readable{socket_.get(), POLLIN, 0};
    if (poll(&readable, 1, wait_ms) <= 0) {
      return std::nullopt;
    }
    std::array<char, 1U << 14U> block{};
    const ssize_t count = read(socket_.get(), block.data(), block.size());
    if (count <= 0) {
      ended_ = count == 0 || errno != EINTR;
      return std::nullopt;
    }
    unread_.append(block.data(), count);
    end = unread_.find('\n', unread_.size() - count);
  }
  const std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return json::parse(line);
}

}  // namespace gpubench::protocol
