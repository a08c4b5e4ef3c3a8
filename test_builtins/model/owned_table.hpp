#pragma once

#include <vector>

#include "model/function.hpp"

namespace clproof::builtins {

// A table with memory of its own.
class OwnedTable : public Table {
 public:
  OwnedTable(const std::vector<Port>& ports, std::size_t points) {
    memory_.reserve(ports.size());
    for (const Port& port : ports) {
      columns.push_back(
          {port.type, port.lanes, memory_.emplace_back(points * port.lanes * bytes_of(port.type)).data()});
    }
  }
  OwnedTable(const OwnedTable&) = delete;

 private:
  std::vector<std::vector<std::byte>> memory_;
};

}  // namespace clproof::builtins
