#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

#include "numbers/types.hpp"

namespace clproof::builtins {

// The operands of one call, or its results, lane after lane. shuffle2 has the most: three vectors of 16.
using Lanes = std::array<Bits, 48>;

// Calls `visit` with a zero of the unsigned type that is as wide as a lane.
template <class Visit>
auto with_lane_word(Type type, Visit visit) {
  if (bytes_of(type) == 4) return visit(std::uint32_t{});
  if (bytes_of(type) == 8) return visit(std::uint64_t{});
  return bytes_of(type) == 2 ? visit(std::uint16_t{}) : visit(std::uint8_t{});
}

template <class Word>
Word load_word(const std::byte* words, std::size_t index) {
  Word word;
  std::memcpy(&word, words + index * sizeof word, sizeof word);
  return word;
}

template <class Word>
void store_word(std::byte* words, std::size_t index, Word word) {
  std::memcpy(words + index * sizeof word, &word, sizeof word);
}

// One operand or result of many points, packed as the device sees it. It does not own its memory.
struct Column {
  Type type;
  std::size_t lanes;  // per point
  std::byte* data;

  std::size_t point_bytes() const { return lanes * bytes_of(type); }

  Bits get(std::size_t index) const {
    return with_lane_word(type, [&](auto word) -> Bits { return load_word<decltype(word)>(data, index); });
  }
  void set(std::size_t index, Bits bits) const {
    with_lane_word(type, [&](auto word) { store_word(data, index, static_cast<decltype(word)>(bits)); });
  }
};

// A point is one evaluation that is judged by itself: a lane of `exp`, a whole vector of `length`.
struct Table {
  std::vector<Column> columns;

  void read(std::size_t point, Bits* lanes) const {
    for (const Column& column : columns) {
      for (std::size_t lane = 0; lane < column.lanes; ++lane)
        *lanes++ = column.get(point * column.lanes + lane);
    }
  }
  void write(std::size_t point, const Bits* lanes) const {
    for (const Column& column : columns) {
      for (std::size_t lane = 0; lane < column.lanes; ++lane)
        column.set(point * column.lanes + lane, *lanes++);
    }
  }
  Lanes at(std::size_t point) const {
    Lanes lanes{};
    read(point, lanes.data());
    return lanes;
  }

  // The same columns without their first `points` points.
  Table from(std::size_t points) const {
    Table rest = *this;
    for (Column& column : rest.columns) column.data += points * column.point_bytes();
    return rest;
  }

  bool agrees_with(const Table& other, std::size_t first, std::size_t points) const {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::size_t bytes = columns[i].point_bytes();
      if (std::memcmp(columns[i].data + first * bytes, other.columns[i].data + first * bytes,
                      points * bytes) != 0) {
        return false;
      }
    }
    return true;
  }
};

}  // namespace clproof::builtins
