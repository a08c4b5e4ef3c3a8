#pragma once

#include <optional>
#include <string>
#include <utility>

#include "os/descriptor.hpp"
#include "runner/protocol.hpp"

namespace clproof {

// One end of the connection between the supervisor and a worker.
class Channel {
 public:
  explicit Channel(os::Descriptor socket = os::Descriptor()) : socket_(std::move(socket)) {}

  // A dead peer is no error here: receive() shows it.
  void send(const Message& message) const;

  // Empty at the end of the stream, or without `wait` if no whole message is there. Throws on garbage.
  std::optional<Message> receive(bool wait);

  const os::Descriptor& socket() const { return socket_; }

 private:
  os::Descriptor socket_;
  std::string unread_;
};

}  // namespace clproof
