#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "clproof/ocl/context.hpp"
#include "device/driver_habits.hpp"
#include "device/kernel_source.hpp"
#include "device/program_text.hpp"

namespace clproof::builtins {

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
  Program(const CaseContext& context, const ProgramText& text);

  // A power of two that suits the kernels of all these overloads.
  std::size_t group_size(const std::vector<Overload>& overloads) const;

  // Held while a thread hands a block to the driver. Kernels keep their arguments, and threads that wait here
  // sleep, whereas inside a driver they may spin.
  [[nodiscard]] std::unique_lock<std::mutex> take_turn() const { return std::unique_lock(turn_); }

  // Only during the caller's turn.
  void launch(cl_command_queue queue, const Overload& overload, const KernelArguments& arguments,
              std::size_t items, std::size_t group) const;

 private:
  struct Built {
    ocl::Kernel kernel;
    std::size_t group_size;
  };

  std::map<std::string, ProgramText::Place> places_;  // by body
  std::vector<Built> kernels_;
  mutable std::mutex turn_;
};

}  // namespace clproof::builtins
