#include "os/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace clproof::os {

Descriptor::~Descriptor() {
  if (is_open()) close(raw_);
}

std::optional<Descriptor> Descriptor::inherit(int raw) {
  if (fcntl(raw, F_SETFD, FD_CLOEXEC) != 0) return std::nullopt;
  return Descriptor(raw);
}

void Descriptor::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::send(raw_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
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
    throw std::system_error(errno, std::generic_category(), "cannot connect to another process");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void wait_for_input(const std::vector<const Descriptor*>& descriptors, std::chrono::milliseconds limit) {
  std::vector<pollfd> watched;
  watched.reserve(descriptors.size());
  for (const Descriptor* descriptor : descriptors) watched.push_back({descriptor->get(), POLLIN, 0});
  poll(watched.data(), watched.size(), static_cast<int>(limit.count()));
}

}  // namespace clproof::os
