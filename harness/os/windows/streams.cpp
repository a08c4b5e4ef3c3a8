#include "os/streams.hpp"

#include <cstdio>
#include <stdexcept>

namespace clproof::os {

void fill_closed_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) < 0 && std::freopen("NUL", "r+", stream) == nullptr)
      throw std::runtime_error("a standard stream is closed, and NUL cannot take its place");
  }
}

}  // namespace clproof::os
