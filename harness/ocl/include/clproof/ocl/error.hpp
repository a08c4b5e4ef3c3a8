#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "clproof/ocl/api.hpp"

namespace clproof::ocl {

// "CL_OUT_OF_RESOURCES" for -5.
std::string_view code_name(cl_int code);

// A failed OpenCL call. what() names the call and the code, and holds the build log if there is one.
class Error : public std::runtime_error {
 public:
  Error(std::string_view call, cl_int code, std::string build_log = {});

  const std::string& call() const { return call_; }
  cl_int code() const { return code_; }
  const std::string& build_log() const { return build_log_; }

 private:
  std::string call_;
  cl_int code_;
  std::string build_log_;
};

inline void check(cl_int code, std::string_view call) {
  if (code != CL_SUCCESS) throw Error(call, code);
}

}  // namespace clproof::ocl
