#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <variant>

#include "kernels/lines.hpp"
#include "kernels/transpose/passes.hpp"
#include "problem/operation.hpp"

// What a solver can be asked to do: a whole operation, or a part of one. A part holds only what bears on the
// choice of an algorithm. Where its data lies is told later, by its Ends.
namespace clproof::fft {

// NOLINTBEGIN(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>

struct WholeTask {
  std::shared_ptr<const Operation> operation;
  bool may_chain = true;  // only a whole plan can be

  auto operator<=>(const WholeTask&) const = default;
};

// What Ends::workspace is: plain memory with a place for every point, for use between passes.
enum class Workspace {
  kNone,
  kOutput,   // where the output goes, point for point; apart from the input
  kScratch,  // the same, or apart from the output, and in the scratch buffer
  kInput,    // where both the input and the output are, point for point
};

// Whether one pass may store there while it still reads the input.
constexpr bool is_apart_from_input(Workspace workspace) {
  return workspace == Workspace::kOutput || workspace == Workspace::kScratch;
}

// Unscaled complex transforms. A line's input is all read before any of its output is written, so the two may
// share memory.
struct ComplexTask {
  Lines lines;
  Workspace workspace = Workspace::kNone;
  bool input_has_jobs = false;  // see codegen/line_io.hpp
  bool output_has_jobs = false;
  bool needs_one_kernel = false;
  bool avoids_scratch = false;  // only with Workspace::kInput

  // Only a kernel that holds a whole line can do its jobs.
  bool allows_several_kernels() const { return !needs_one_kernel && !input_has_jobs && !output_has_jobs; }

  auto operator<=>(const ComplexTask&) const = default;
};

// Whole 2D or 3D transforms. Each of the lines is `depth` row-major matrices of that width. Real data goes
// forward, or comes backward, as in a RealTask; the rows of its spectrum have 1 + width/2 points.
struct PlaneTask {
  Lines lines;
  std::size_t width = 1;
  bool is_real = false;
  std::size_t depth = 1;
  Workspace workspace = Workspace::kNone;
  bool output_has_jobs = false;
  bool needs_one_kernel = false;

  std::size_t spectrum_width() const { return is_real ? 1 + width / 2 : width; }

  auto operator<=>(const PlaneTask&) const = default;
};

// Unscaled transforms from `lines.length` real points to the 1 + length/2 complex points that determine their
// spectrum, or backward. Imaginary parts that are zero by symmetry do not count.
struct RealTask {
  Lines lines;
  std::size_t related_lines = 1;  // so many consecutive lines may share their rounding errors and NaNs

  auto operator<=>(const RealTask&) const = default;
};

// FFTW's unnormalised DCT-I to DCT-IV, or DST-I. The direction of `lines` is not used.
struct CosineTask {
  Lines lines;
  DctKind kind = DctKind::kDct2;

  auto operator<=>(const CosineTask&) const = default;
};

// Forward transforms, a product with Ends::spectrum and unscaled backward transforms. The spectrum of real
// lines has 1 + length/2 points. The direction of `lines` is not used.
struct FilterTask {
  Lines lines;
  bool is_real = false;
  bool needs_one_kernel = false;

  auto operator<=>(const FilterTask&) const = default;
};

struct CopyTask {
  Lines lines;

  auto operator<=>(const CopyTask&) const = default;
};

// In place, Ends::workspace is the data, and a load and a store in the Ends are optional: they are called
// once for each point, where it starts and where it ends.
struct TransposeTask {
  transposes::Matrices matrices;
  Placement placement = Placement::kInPlace;
  std::size_t spare_bytes = 0;  // for scratch and tables; one line is taken even if it is more
  bool has_stages = false;      // whether the Ends have that load or store
  std::size_t segment = 1;      // each entry of the matrices is so many elements

  auto operator<=>(const TransposeTask&) const = default;
};

// NOLINTEND(modernize-use-nullptr)

using Task = std::variant<WholeTask, ComplexTask, PlaneTask, RealTask, CosineTask, FilterTask, CopyTask,
                          TransposeTask>;

}  // namespace clproof::fft
