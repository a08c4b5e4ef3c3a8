#pragma once

#include <map>
#include <string>
#include <vector>

#include "cases/compiler.hpp"
#include "model/function.hpp"

namespace clproof::builtins {

// An operation of a function, as this run will try it.
struct Workload {
  const Function* function;
  const Operation* operation;
};

std::string build_options(const ocl::DeviceFacts& device, const Settings& settings, Mode mode,
                          const Workload& workload);

// The overloads of some functions, as one source.
struct ProgramText {
  struct Place {
    std::size_t kernel;
    cl_uint which;
  };

  std::vector<Workload> workloads;
  std::string own_options;     // without the user's
  std::size_t group_size = 1;  // at most
  Build build;
  std::vector<std::string> kernels;     // each is named after its first function
  std::map<std::string, Place> places;  // by the overload's body
};

// With `overloads_per_kernel` above 1, overloads share kernels that switch between them.
ProgramText write_program(const CaseContext& context, const std::vector<Workload>& workloads,
                          const std::string& options, std::size_t overloads_per_kernel,
                          std::size_t group_size);

}  // namespace clproof::builtins
