#include "runner/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace clproof {
namespace {

constexpr std::size_t kLongestMessageBytes = std::size_t{64} << 20;

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(raw_);
}

bool Descriptor::receive_into(std::string& bytes, bool wait) {
  std::array<char, 1 << 16> block{};
  while (is_open()) {
    const ssize_t count = recv(raw_, block.data(), block.size(), wait ? 0 : MSG_DONTWAIT);
    if (count > 0) {
      bytes.append(block.data(), static_cast<std::size_t>(count));
      return true;
    }
    if (count < 0 && errno == EAGAIN) break;
    if (count == 0 || errno != EINTR) *this = Descriptor();
  }
  return false;
}

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect to a worker");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void Channel::send(const Message& message) const {
  const std::string line = encode(message) + "\n";
  for (std::size_t sent = 0; sent < line.size();) {
    const ssize_t count = ::send(socket_.get(), line.data() + sent, line.size() - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return;
    if (count > 0) sent += static_cast<std::size_t>(count);
  }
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
