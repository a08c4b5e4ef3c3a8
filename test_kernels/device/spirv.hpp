#pragma once

#include <stdexcept>
#include <string>

#include "device/job.hpp"

// Compiling offline, with the programs that CLPROOF_CLANG and CLPROOF_LLVM_SPIRV name.
namespace clproof::kernels {

class OfflineFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws a cli::UsageError unless both run.
void require_spirv_tools();

bool takes_spirv(const ocl::OpenDevice& device);

// Unoptimised, so that what optimises it is the driver.
Bytes compile_to_spirv(const std::string& source, const std::string& options, std::size_t address_bits);

}  // namespace clproof::kernels
