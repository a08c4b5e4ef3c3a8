#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "codegen/stockham.hpp"
#include "codegen/twiddles.hpp"
#include "plan/lines.hpp"
#include "plan/recipe.hpp"
#include "plan/target.hpp"

namespace clproof::fft {

// One way to transform some Lines. It generates no kernel until it is chosen.
struct Solution {
  std::string route;
  double cost = 0;             // see schedule/tile.hpp
  bool is_one_kernel = false;  // only such a solution is given inputs and outputs that are cut into jobs
  std::function<void(Recipe&, const Input&, const Output&, const Workspace&)> add_steps;
};

// Finds the cheapest solution among all solvers, which ask it in turn for their parts.
class Planner {
 public:
  // `in_place`: solutions take no scratch to speak of, and need a workspace that holds the input.
  Planner(const Target& target, bool in_place) : target_(target), in_place_(in_place) {}

  const Target& target() const { return target_; }
  bool in_place() const { return in_place_; }

  const std::optional<Solution>& best(const Lines& lines);
  const std::optional<Solution>& best_kernel(const Lines& lines);

  // As choose_factoring(), remembered.
  const std::optional<Factoring>& factoring(Precision precision, std::size_t length);

  // The program as one kernel, if it fits.
  std::optional<Solution> one_kernel(const std::string& route, const Lines& lines,
                                     const LineProgram& program) const;

  CrossTwiddles cross_twiddles(std::size_t lines, std::size_t length, Direction direction) const;

 private:
  using Key =
      std::tuple<std::size_t, std::size_t, Precision, Direction, std::size_t, std::size_t, bool, bool>;

  const std::optional<Solution>& search(const Lines& lines, bool one_kernel_only);

  Target target_;
  bool in_place_;
  std::map<Key, std::optional<Solution>> solutions_;
  std::map<std::pair<Precision, std::size_t>, std::optional<Factoring>> factorings_;
};

void keep_cheaper(std::optional<Solution>& best, std::optional<Solution> other);

// The solvers, a file each. One that does not apply gives nothing.
std::optional<Solution> solve_direct(Planner& planner, const Lines& lines);
std::optional<Solution> solve_rader(Planner& planner, const Lines& lines);
std::optional<Solution> solve_bluestein(Planner& planner, const Lines& lines);
std::optional<Solution> solve_split(Planner& planner, const Lines& lines);
std::optional<Solution> solve_long_bluestein(Planner& planner, const Lines& lines);
std::optional<Solution> solve_in_place(Planner& planner, const Lines& lines);

// Whole 2D transforms in one kernel. Each of the lines is a row-major matrix of that width.
std::optional<Solution> solve_plane(Planner& planner, const Lines& lines, std::size_t width);

}  // namespace clproof::fft
