#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "clproof/fft/any_problem.hpp"
#include "problem/tensor.hpp"

// The one form in which the planner sees a problem: an operation over two tensors. The public structs are
// short ways to say the common cases.
namespace clproof::fft {

// The tensors' formats say whether it is complex or real. The first of its axes is the real one.
struct Fourier {
  Direction direction = Direction::kForward;  // the sign of the exponent, whichever side is real
};

// Between a forward Fourier transform and a backward one.
struct Filtering {
  Tensor spectrum;
  bool conjugates = false;
};

struct Cosine {
  std::vector<DctKind> kinds;      // one for each of its axes
  bool has_balanced_ends = false;  // weighted so that the matrix is orthogonal
};

struct BlockCosine {
  Direction direction = Direction::kForward;
};

struct Transposition {
  std::optional<Direction> twiddle;
};

struct Permutation {
  std::array<std::size_t, 3> order{};
};

// Of the result. The points are the product of the logical lengths.
enum class Divisor { kOne, kRootOfPoints, kPoints };

struct Operation {
  std::variant<Fourier, Cosine, BlockCosine, Transposition, Permutation, Filtering> kind;

  // A transform's two tensors have their axes in the same order, so a transposed result differs in its
  // strides alone. Those of a transposition or a permutation have theirs in the order of memory.
  Tensor input;
  Tensor output;
  std::vector<std::size_t> axes;  // that it works along; all others are batches
  Placement placement = Placement::kInPlace;
  std::optional<Callback> pre;
  std::optional<Callback> post;
  std::string title;  // for people
  double scale = 1;   // this and the divisor are for Fourier and cosine transforms
  Divisor divisor = Divisor::kOne;
  std::optional<Direction> direction;  // as the caller has named it

  // Of an array.
  std::vector<std::size_t> dimensions;  // the axis that each is
  ArrayCallbacks callbacks;
  Adjustable adjustable;

  Precision precision() const { return input.precision; }
  bool is_in_place() const { return placement == Placement::kInPlace; }

  // Of a real transform, the real length.
  std::size_t length(std::size_t axis) const {
    return (output.format == Format::kReal ? output : input).axes.at(axis).points();
  }

  // Of a real transform, those of the complex side.
  std::size_t data_bytes() const { return (input.format == Format::kReal ? output : input).data_bytes(); }

  // Whether it only moves elements, so that their bits need not be numbers.
  bool only_moves() const;

  // Whether it is done in passes along its axes.
  bool has_passes() const;

  // In place: whether each line along the first axis lies within that line of the other side.
  bool rows_coincide() const;
};

// Throws an Error for a problem that is wrong on any device.
Operation operation_of(const AnyProblem& problem);
Operation operation_of_array(const ArrayProblem& problem);

// One side of a resolved problem: X, Y and Z as far as it has them, then the batch.
Tensor tensor_of(const Problem& problem, Side side);

}  // namespace clproof::fft
