#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "clproof/fft/plan.hpp"
#include "codegen/recipe.hpp"
#include "problem/adjustment.hpp"

namespace clproof::fft {

template <class T>
using ByRole = std::array<T, kRoleCount>;

// A buffer of the plan's that the kernels get in place of the caller's.
struct StandIn {
  std::size_t bytes = 0;
  std::size_t first_byte = 0;  // of those that are copied
  bool copies_in = false;
  bool copies_out = false;
};

// What a plan asks of the buffers of an execution.
class BufferRules {
 public:
  BufferRules(cl_context context, const Recipe& recipe, const Options& options);

  // Those that an execution on these buffers needs, scratch included. Throws an Error for buffers that cannot
  // work.
  ByRole<std::optional<StandIn>> stand_ins(const ByRole<cl_mem>& buffers) const;

  // The same for the data of an array where the arguments put it.
  BufferRules under(const Adjustment& adjustment) const;

  std::size_t scratch_bytes() const;

 private:
  struct Need {
    std::size_t bytes = 0;  // 0: the plan has no use of its own for the buffer
    std::size_t first_byte = 0;
    Access access;
  };

  bool is_in_place() const;
  void check_alone(std::size_t role, const ByRole<cl_mem>& buffers) const;
  void check_user_data(std::size_t role, const ByRole<cl_mem>& buffers) const;
  bool collide(std::size_t role, std::size_t other, const ByRole<cl_mem>& buffers) const;
  StandIn copy_of(std::size_t role, cl_mem buffer) const;

  cl_context context_;
  bool no_scratch_;
  bool allow_overlap_;
  ByRole<Need> needs_{};
};

}  // namespace clproof::fft
