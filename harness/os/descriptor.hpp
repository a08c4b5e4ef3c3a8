#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clproof::os {

// Owns an open socket or file.
class Descriptor {
 public:
  explicit Descriptor(int raw = -1) : raw_(raw) {}
  Descriptor(Descriptor&& other) noexcept : raw_(std::exchange(other.raw_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Descriptor();

  // Takes over one that the parent process left open, and hides it from children. Empty if it is not open.
  static std::optional<Descriptor> inherit(int raw);

  int get() const { return raw_; }
  bool is_open() const { return raw_ >= 0; }

  // Writes to a socket. If the other end is closed, the bytes are dropped.
  void send(std::string_view bytes) const;

  // Appends what has arrived on a socket, up to a bound, and closes it at its end. False if nothing came.
  bool receive_into(std::string& bytes, bool wait);

 private:
  int raw_;
};

// Two connected sockets that exec closes.
std::pair<Descriptor, Descriptor> socket_pair();

// Returns when one of them can be read, or after `limit`.
void wait_for_input(const std::vector<const Descriptor*>& descriptors, std::chrono::milliseconds limit);

}  // namespace clproof::os
