#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tree/node.hpp"

// The changes that may make a program smaller. They keep its types right; whether it is still valid is for
// the interpreter to say.
namespace clproof::kernels {

struct Edit {
  std::string key;                      // the same for the same change, whatever else has changed
  std::function<void(Program&)> apply;  // to a copy of the program that it was listed for

  // If given, it does what `apply` only sketches. It may throw Undefined.
  std::function<void(Program&)> apply_in_full = nullptr;
};

// Drops the stores to all buffers but this one.
Edit keep_only(const std::string& buffer);

// From coarse to fine.
std::vector<Edit> statement_edits(const Program& program);
std::vector<Edit> launch_edits(const Program& program);
std::vector<Edit> expression_edits(const Program& program);
std::vector<Edit> data_edits(const Program& program);

}  // namespace clproof::kernels
