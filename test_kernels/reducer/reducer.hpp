#pragma once

#include <functional>
#include <string>

#include "interpreter/interpreter.hpp"
#include "tree/traits.hpp"

namespace clproof::kernels {

struct Oracle {
  // Asked only of valid programs. The last program for which it says yes is the result.
  std::function<bool(const Program&, const Outcome& expected)> still_fails;

  // A program that looks like a known fault may get more, since it is not excused until that is clear.
  std::function<bool(bool looks_known)> has_time = [](bool) { return true; };

  // Whether a failing program with these traits is a known fault.
  std::function<bool(const Traits&)> is_known = [](const Traits&) { return false; };

  // As still_fails, but slower: in a new process, as a reproducer runs. A kernel that reads memory too early
  // may fail only on what earlier kernels left there. Empty if that cannot matter.
  std::function<bool(const Program&, const Outcome& expected)> fails_afresh;
};

struct Reduction {
  Program program;
  Outcome expected;
  std::size_t trials = 0;
  bool is_finished = false;  // no edit is left to try, or it is clear that it is a known fault
};

// Makes a failing program as small as the time allows. `wrong_buffer` has a wrong value, if any has. A
// program that looks like a known fault is only reduced until it is clear that it needs the traits of that
// fault.
Reduction reduce(const Program& program, const std::string& wrong_buffer, const Oracle& oracle);

}  // namespace clproof::kernels
