#pragma once

#include "solvers/solver.hpp"

// A pass inside one kernel of the GPU schedule. The kernel's line is made of shorter inner lines, and some
// other solver's sweeps transform them all. Neighbouring jobs take neighbouring inner lines.
namespace clproof::fft {

// How the pass reaches one point of one inner line, through the `get` or the `put` of the whole line.
using InnerGet = std::function<Complex(Kernel&, const Point& inner, const Load& get)>;
using InnerPut = std::function<void(Kernel&, const Point& inner, const Complex&, const Store& put)>;

// The same where a point only has to be found: `slot` gives its index in the whole line.
using InnerSlot = std::function<Index(const Point& inner)>;
InnerGet get_from(const InnerSlot& slot);
InnerPut put_into(const InnerSlot& slot);

struct InnerPass {
  LineProgram program;  // of one inner line
  std::size_t count;    // of inner lines
  bool permutes;        // whether it gets and puts the points out of order

  // The planner's way to do `count` inner lines of that length in each of `whole`.
  static std::optional<InnerPass> solve(Choice& choice, const Lines& whole, std::size_t length,
                                        std::size_t count);

  // `get_cost` is the instructions that `get` adds for each value.
  void append_to(LineProgram& whole, const InnerGet& get, const InnerPut& put, double get_cost = 0) const;
};

}  // namespace clproof::fft
