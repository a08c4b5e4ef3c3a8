#pragma once

#include <map>
#include <string>
#include <vector>

#include "clproof/ocl/device.hpp"
#include "model/function.hpp"

namespace clproof::builtins {

// A function with the operations that this run will try.
struct Workload {
  const Function* function;
  std::vector<Operation> operations;
};

// The overloads of some functions, as one source.
struct ProgramText {
  struct Place {
    std::size_t kernel;
    cl_uint which;
  };

  std::vector<const Workload*> workloads;
  std::string options;
  std::string source;
  std::vector<std::string> kernels;     // each is named after its first function
  std::map<std::string, Place> places;  // by the overload's body
};

// With `overloads_per_kernel` above 1, overloads share kernels that switch between them.
ProgramText write_program(const ocl::DeviceFacts& device, const std::vector<const Workload*>& workloads,
                          const std::string& options, std::size_t overloads_per_kernel);

}  // namespace clproof::builtins
