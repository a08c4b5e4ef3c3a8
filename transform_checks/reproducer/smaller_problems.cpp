#include "reproducer/smaller_problems.hpp"

#include <algorithm>
#include <set>

#include "transform_checks/data_layout.hpp"

namespace clproof {
namespace {

std::vector<std::size_t*> sizes_of(fft::ArrayProblem& problem) {
  std::vector<std::size_t*> sizes;
  sizes.reserve(problem.shape.size());
  for (std::size_t& length : problem.shape) sizes.push_back(&length);
  return sizes;
}

template <class Problem>
std::vector<std::size_t*> sizes_of(Problem& problem) {
  std::vector<std::size_t*> sizes{&problem.batch};
  if constexpr (requires { problem.lengths; }) {
    for (std::size_t& length : problem.lengths) sizes.push_back(&length);
  } else if constexpr (requires { problem.rows; }) {
    sizes.insert(sizes.end(), {&problem.rows, &problem.columns});
  } else {
    sizes.insert(sizes.end(), {&problem.width, &problem.height});
  }
  return sizes;
}

// A length keeps its algorithm best if it keeps its prime factors.
std::set<std::size_t> smaller_sizes(std::size_t size) {
  std::set<std::size_t> sizes{1, size / 2};
  for (const std::size_t factor : {3, 5, 7, 16}) {
    if (size % factor == 0) sizes.insert(size / factor);
  }
  sizes.erase(0);
  sizes.erase(size);
  return sizes;
}

void add_single_axes(std::vector<fft::ArrayProblem>& found, const fft::ArrayProblem& problem) {
  const std::vector<std::size_t> axes = axes_of(problem);
  for (std::size_t i = 0; i < axes.size() && axes.size() > 1; ++i) {
    fft::ArrayProblem& line = found.emplace_back(problem);
    line.axes = {axes[i]};
    if (problem.kinds.size() > 1) line.kinds = {problem.kinds.at(i)};
  }
}

template <class Problem>
void add_single_axes(std::vector<Problem>& found, const Problem& problem) {
  for (std::size_t axis = 0; axis < problem.lengths.size() && problem.lengths.size() > 1; ++axis) {
    Problem& line = found.emplace_back(problem);
    line.lengths = {problem.lengths[axis]};
    line.input = {problem.input.format};
    line.output = {problem.output.format};
    if constexpr (requires { line.kinds; }) line.kinds = {problem.kinds.at(axis % problem.kinds.size())};
    if constexpr (requires { line.transposed; }) line.transposed = false;
  }
}

void add_plainer_arrays(std::vector<fft::ArrayProblem>& found, const fft::ArrayProblem& problem) {
  fft::ArrayProblem plain = problem;
  plain.callbacks = {};
  plain.adjustable = {};
  if (plain != problem) found.push_back(plain);
  for (fft::ArrayLayout* layout : {&plain.input, &plain.output})
    *layout = {.format = layout->format, .encoding = layout->encoding};
  plain.spectrum_strides.clear();
  if (plain != problem) found.push_back(plain);
}

template <class Problem>
std::vector<Problem> variations_of(const Problem& problem) {
  std::vector<Problem> found;
  Problem copy = problem;
  for (std::size_t* size : sizes_of(copy)) {
    const std::size_t whole = *size;
    for (const std::size_t smaller : smaller_sizes(whole)) {
      *size = smaller;
      found.push_back(copy);
    }
    *size = whole;
  }
  if constexpr (requires { problem.input.format; }) {
    add_single_axes(found, problem);
    copy.input = {problem.input.format};
    copy.output = {problem.output.format};
  } else if constexpr (requires { problem.input; }) {
    copy.input = copy.output = {};
  }
  if constexpr (requires { problem.scale; }) copy.scale = 1;
  if constexpr (requires { problem.callbacks; }) add_plainer_arrays(found, problem);
  if (copy != problem) found.push_back(copy);
  return found;
}

std::size_t points_of(GivenProblem given) {
  std::size_t points = 1;
  for (const std::size_t* size : std::visit([](auto& kind) { return sizes_of(kind); }, given.problem))
    points *= *size;
  return points;
}

}  // namespace

std::vector<GivenProblem> smaller_problems(const GivenProblem& given) {
  std::vector<GivenProblem> found;
  if (given.pre != CallbackUse::kNone) found.push_back({given.problem, CallbackUse::kNone, given.post});
  if (given.post != CallbackUse::kNone) found.push_back({given.problem, given.pre, CallbackUse::kNone});
  std::visit(
      [&](const auto& kind) {
        for (const auto& variation : variations_of(kind)) found.push_back({variation, given.pre, given.post});
      },
      given.problem);
  std::ranges::stable_sort(found, {}, points_of);
  return found;
}

}  // namespace clproof
