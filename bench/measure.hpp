#pragma once

#include <string>
#include <vector>

#include "results.hpp"
#include "workload.hpp"

namespace clproof::bench {

struct Method {
  fft::Options options;
  std::size_t samples = 5;
  std::string cache_folder;  // if not empty, clproof plans cold into this folder, and then again from it
};

// Checks and times each library in turn, and the copy kernel, all in the same way.
Row measure(const ocl::OpenDevice& device, const Workload& workload,
            const std::vector<std::string>& libraries, const Method& method);

}  // namespace clproof::bench
