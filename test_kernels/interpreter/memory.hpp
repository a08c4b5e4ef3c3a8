#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tree/node.hpp"

namespace clproof::kernels {

// Who touches memory, and after how many barriers that order its space.
struct Toucher {
  static constexpr int kNobody = -1;
  static constexpr int kSeveral = -2;

  int group = kNobody;
  int item = 0;
  int barriers = 0;
};

// A variable, an array or a buffer. It throws Undefined for a race, and for a read of what was never written.
class Memory {
 public:
  // A private one has `lanes` for each of the `items`, all zero. A local one starts undefined.
  Memory(Space space, std::size_t lanes, std::size_t items);
  explicit Memory(const Parameter& parameter);

  Space space() const { return space_; }
  std::size_t size() const { return size_; }

  const Lane& read(std::size_t at, const Toucher& who);
  void write(std::size_t at, const Toucher& who, const Lane& value);

  // For an atomic update by this operation. Those of one operation commute, so they do not race each other.
  Lane& update(std::size_t at, const Toucher& who, std::string_view operation);

  // Of a buffer.
  const std::vector<Lane>& lanes() const { return lanes_; }
  bool was_written(std::size_t at) const;
  std::size_t lanes_reached() const;

 private:
  struct History {
    Toucher writer;
    Toucher readers;
    Toucher updaters;
    std::string_view operation;
  };

  Space space_;
  std::size_t size_;
  bool is_read_only_ = false;
  bool is_per_item_ = false;
  std::vector<Lane> lanes_;
  std::vector<History> history_;
};

}  // namespace clproof::kernels
