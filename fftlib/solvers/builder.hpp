#pragma once

#include <optional>

#include "codegen/recipe.hpp"
#include "kernels/fused_kernel.hpp"
#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// How the kernels of a task reach their data.
struct Ends {
  Input input;
  Output output;
  std::optional<Storage> workspace;

  // Of real data, where there is one: a quicker way to points 2n and 2n + 1, as the parts of complex point n.
  Load input_pairs;
  Store output_pairs;

  Load spectrum;  // of a filter; it may be read any number of times

  std::optional<Stream> stream;  // that the input comes from
};

// What the chosen solutions add their kernels to.
class Builder {
 public:
  Builder(Recipe& recipe, const Target& target) : recipe_(recipe), target_(target) {}

  Recipe& recipe() const { return recipe_; }
  const Target& target() const { return target_; }

  void add(const LineKernel& work);

  // With a fusion, the next two calls of add() make one kernel.
  void fuse_next_two(const std::optional<Fusion>& fusion);

 private:
  Recipe& recipe_;
  const Target& target_;
  std::optional<Fusion> fusion_;
  std::optional<LineKernel> first_;
};

}  // namespace clproof::fft
