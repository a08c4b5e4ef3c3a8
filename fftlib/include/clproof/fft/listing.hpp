#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "clproof/fft/any_problem.hpp"

// A plan written out, so that a bug report can launch its kernels without the library.
namespace clproof::fft {

struct Listing {
  struct Argument {
    enum Kind {
      kBuffer,  // `index` counts the members of Buffers
      kTable,
      kSerialNumber,  // a ulong that differs for each launch
      kInteger,       // a ulong, whose value is `index`
      kOne            // a scale or a callback's scalar, as the precision's 1
    };

    Kind kind = kBuffer;
    std::size_t index = 0;
  };
  struct Step {
    StepInfo info;
    std::vector<Argument> arguments;
  };

  std::string description;
  std::string source;
  std::vector<Step> steps;
  std::vector<std::function<std::vector<std::byte>()>> tables;
  std::size_t table_bytes = 0;
  std::size_t scratch_bytes = 0;
};

// Compiles nothing, and uses no wisdom. Throws an Error as make_plan() does.
Listing list_plan(cl_device_id device, const AnyProblem& problem, const Options& options = {});

}  // namespace clproof::fft
