#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "clproof/ocl/context.hpp"
#include "device/driver_habits.hpp"
#include "device/kernel_source.hpp"
#include "model/function.hpp"

namespace clproof::builtins {

// A function with the operations that this run will try.
struct Workload {
  const Function* function;
  std::vector<Operation> operations;
};

struct KernelArguments {
  cl_mem in;
  cl_mem out;
  cl_mem global_scratch;
  cl_mem in_constant;
  std::array<cl_uint, kOperandOffsets + kResultOffsets> offsets{};
};

// The overloads of some functions, built together.
class Program {
 public:
  // With `overloads_per_kernel` above 1, overloads share kernels that switch between them.
  Program(const ocl::OpenDevice& device, const std::vector<const Workload*>& workloads,
          const std::string& options, std::size_t overloads_per_kernel);

  // A power of two that suits the kernels of all these overloads.
  std::size_t group_size(const std::vector<Overload>& overloads) const;

  // Safe to call from several threads.
  void launch(cl_command_queue queue, const Overload& overload, const KernelArguments& arguments,
              std::size_t items, std::size_t group) const;

 private:
  struct Place {
    std::size_t kernel;
    cl_uint which;
  };
  struct Built {
    ocl::Kernel kernel;
    std::size_t group_size;
  };

  std::map<std::string, Place> places_;  // by body
  std::vector<Built> kernels_;
  mutable std::mutex arguments_mutex_;
};

}  // namespace clproof::builtins
