#include "runner/channel.hpp"

#include <stdexcept>

namespace clproof {
namespace {

constexpr std::size_t kLongestMessageBytes = std::size_t{64} << 20;

}  // namespace

void Channel::send(const Message& message) const {
  socket_.send(encode(message) + "\n");
}

std::optional<Message> Channel::receive(bool wait) {
  while (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > kLongestMessageBytes) throw std::runtime_error("a message of more than 64 MiB");
    if (!socket_.receive_into(unread_, wait)) return std::nullopt;
  }
  const std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return decode(line);
}

}  // namespace clproof
