#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clproof/fft/any_problem.hpp"
#include "problem/dct_names.hpp"

namespace clproof::fft {
namespace {

// "complex float, batch 3, in place".
std::string describe_data(Format format, Precision precision, std::size_t batch, Placement placement) {
  const char* kind = is_planar(format) ? "planar " : "complex ";
  return fmt::format("{}{}, batch {}, {}", format == Format::kReal ? "" : kind,
                     precision == Precision::kSingle ? "float" : "double", batch,
                     placement == Placement::kInPlace ? "in place" : "out of place");
}

}  // namespace

std::string describe(const DctProblem& problem) {
  std::vector<std::string_view> kinds;
  kinds.reserve(problem.kinds.size());
  for (const DctKind kind : problem.kinds) kinds.push_back(kDctTitles.at(static_cast<std::size_t>(kind)));
  return fmt::format("{}{} of {} {}", problem.orthonormal ? "orthonormal " : "", fmt::join(kinds, " x "),
                     fmt::join(problem.lengths, " x "),
                     describe_data(Format::kReal, problem.precision, problem.batch, problem.placement));
}

std::string describe(const BlockDctProblem& problem) {
  return fmt::format("{}block DCT of {} x {} {}", problem.direction == Direction::kForward ? "" : "inverse ",
                     problem.width, problem.height,
                     describe_data(Format::kReal, problem.precision, problem.batch, problem.placement));
}

std::string describe(const TransposeProblem& problem) {
  return fmt::format("transpose of {} x {} {}{}{}{}", problem.rows, problem.columns,
                     describe_data(problem.format, problem.precision, problem.batch, problem.placement),
                     problem.twiddle ? ", twiddles" : "", problem.pre ? ", pre-callback" : "",
                     problem.post ? ", post-callback" : "");
}

std::string describe(const PermuteProblem& problem) {
  return fmt::format("permutation ({}) of {} {}", fmt::join(problem.order, ", "),
                     fmt::join(problem.lengths, " x "),
                     describe_data(problem.format, problem.precision, problem.batch, Placement::kInPlace));
}

}  // namespace clproof::fft
