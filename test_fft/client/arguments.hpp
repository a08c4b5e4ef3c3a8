#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clproof/fft/problem.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof::fft_checks {

struct ClientArguments {
  fft::Problem problem;
  fft::Options options{.cache = nullptr};  // the compiler is under test
  std::string library;
  ocl::DeviceFilter devices;
  std::size_t samples = 0;  // 0: no timing
  bool list_devices = false;
  bool print_chosen = false;
  bool dump_kernels = false;
  std::vector<std::string> obsolete;  // options that were given and have no effect
};

// The command line of clFFT's client, and more. Nothing once --help or --version has been answered.
std::optional<ClientArguments> parse_client_arguments(int argc, const char* const* argv);

}  // namespace clproof::fft_checks
