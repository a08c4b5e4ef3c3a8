#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace clproof::fft {

// The members of the public Buffers, in their order.
enum class Role { kInput, kInputImag, kOutput, kOutputImag, kPreData, kPostData, kScratch, kSpectrum };
constexpr std::size_t kRoleCount = 8;

// What kernels do with a buffer.
struct Access {
  bool reads = false;
  bool writes = false;
  bool by_callback = false;  // which may reach any part of it

  void operator|=(const Access& other) {
    reads |= other.reads;
    writes |= other.writes;
    by_callback |= other.by_callback;
  }
};

// Constants that the host computes. Planning only counts their bytes; the runtime makes each key once.
struct Table {
  std::string key;  // the same key means the same contents
  std::size_t bytes = 0;

  // Hands over the contents in order. A long table comes in pieces, so that the host need not hold all of it.
  using Sink = std::function<void(std::span<const std::byte>)>;
  std::function<void(const Sink&)> write;

  std::vector<std::byte> contents() const {
    std::vector<std::byte> all;
    write([&](std::span<const std::byte> piece) { all.insert(all.end(), piece.begin(), piece.end()); });
    return all;
  }
};

// A number that comes with each launch. See Adjustment for slices.
struct Number {
  enum Meaning {
    kSerial,      // differs for each launch of any plan
    kInputShift,  // bytes from the planned place, modulo 2^64
    kOutputShift,
    kFirstItem,  // of the slice
    kItems,      // in the slice
    kScale,      // this and the next are real, and the others are ulongs
    kScalar
  };

  Meaning meaning = kSerial;
  std::size_t index = 0;  // of a scalar
  std::string type = "ulong";

  std::string name() const { return "number_" + std::to_string(meaning + index); }
};

using Argument = std::variant<Role, Table, Number>;

// A function cannot declare local memory. So as one, a kernel takes its arrays from a `local uint4*` of this
// name.
constexpr const char* kSharedLocalMemory = "shared_memory";
constexpr std::size_t kLocalUnitBytes = 16;

struct FunctionForm {
  std::string declarations;
  std::size_t local_bytes = 0;
};

// One generated kernel and its launch.
struct Step {
  std::string name;         // what kind of kernel: "fft_512"
  std::string description;  // for people
  std::size_t groups = 0;
  std::size_t group_size = 0;
  std::size_t local_bytes = 0;
  std::vector<Argument> arguments;
  std::array<Access, kRoleCount> access{};
  std::vector<std::string> preambles;  // source that the kernel needs before it, once in a program
  std::string parameters;
  std::string declarations;
  std::string body;
  FunctionForm as_function;
  std::map<Role, std::string> type_checks;  // of the callback that gets this user data
  bool has_wide_indices = false;
};

}  // namespace clproof::fft
