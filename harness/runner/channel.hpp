#pragma once

#include <optional>
#include <string>
#include <utility>

#include "runner/protocol.hpp"

namespace clproof {

class Descriptor {
 public:
  explicit Descriptor(int raw = -1) : raw_(raw) {}
  Descriptor(Descriptor&& other) noexcept : raw_(std::exchange(other.raw_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Descriptor();

  int get() const { return raw_; }
  bool is_open() const { return raw_ >= 0; }

  // Appends what has arrived on a socket, up to a bound, and closes it at its end. False if nothing came.
  bool receive_into(std::string& bytes, bool wait);

 private:
  int raw_;
};

// Two connected sockets that exec closes.
std::pair<Descriptor, Descriptor> socket_pair();

// One end of the connection between the supervisor and a worker.
class Channel {
 public:
  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  // A dead peer is no error here: receive() shows it.
  void send(const Message& message) const;

  // Empty at the end of the stream, or without `wait` if no whole message is there. Throws on garbage.
  std::optional<Message> receive(bool wait);

  const Descriptor& socket() const { return socket_; }

 private:
  Descriptor socket_;
  std::string unread_;
};

}  // namespace clproof
