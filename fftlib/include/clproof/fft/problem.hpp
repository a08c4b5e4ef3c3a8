#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clproof/fft/plan.hpp"
#include "clproof/fft/types.hpp"

namespace clproof::fft {

// A Direction that is forward until one is assigned, and that knows whether one was.
class GivenDirection {
 public:
  constexpr GivenDirection() = default;
  constexpr GivenDirection(Direction direction) : given_(direction) {}

  constexpr operator Direction() const { return given_.value_or(Direction::kForward); }
  constexpr bool contradicts(Direction direction) const { return given_ && given_ != direction; }

 private:
  std::optional<Direction> given_;
};

// A batch of discrete Fourier transforms. The formats say which kind: complex to complex, real to Hermitian
// (always forward) or Hermitian to real (always backward).
struct Problem {
  std::vector<std::size_t> lengths;  // one to three; the first is the fastest axis
  std::size_t batch = 1;
  Precision precision = Precision::kSingle;
  GivenDirection direction;  // one that contradicts a real transform is refused
  Placement placement = Placement::kInPlace;

  // In place, an output layout without strides, distance and offset follows the input's, and real rows
  // without strides are padded to 2 * (1 + X/2).
  Layout input;
  Layout output;

  double scale = 1;         // multiplies the result, in either direction
  bool transposed = false;  // 2D only: the output is stored as Y by X, and its strides are in that order
  std::optional<Callback> pre;
  std::optional<Callback> post;

  bool operator==(const Problem&) const = default;
};

enum class Side { kInput, kOutput };

// The problem with its direction and every stride and distance spelled out. Throws an Error if it is wrong on
// any device. The functions below resolve their argument themselves.
Problem resolved(const Problem& problem);

// The elements along each stored axis, in the order of that side's strides.
std::vector<std::size_t> extents(const Problem& problem, Side side);

// The least size of that side's buffer, or of each of the two for planar data. In place, both sides give the
// size of the buffer that they share.
std::size_t buffer_bytes(const Problem& problem, Side side);

// A word such as "r2c,f64,192x108,batch=4,out_of_place"; docs/fft-library.md has the grammar.
// parse_problem(to_text(p)) == p for every valid p. Parsing throws an Error, but does not resolve.
std::string to_text(const Problem& problem);
Problem parse_problem(std::string_view text);

// The solvers of the decision that make_plan() would take, without their parameters and without compiling:
// "axes(direct, split(direct, rader))". The names may change between releases.
std::string outline(cl_device_id device, const Problem& problem, const Options& options = {});

// Throws an Error for a problem that the library refuses, before anything large is allocated, and an
// ocl::Error for a failed call, such as the build of a faulty callback.
Plan make_plan(cl_context context, cl_device_id device, const Problem& problem, const Options& options = {});

}  // namespace clproof::fft
