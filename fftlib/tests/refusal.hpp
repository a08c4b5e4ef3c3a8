#pragma once

#include <gmock/gmock.h>

#include <string>

#include "clproof/fft/error.hpp"

namespace clproof::fft {

// Matches a function that throws an Error of that kind, with `words` in its message.
inline auto IsRefused(ErrorKind kind, const std::string& words) {
  return ::testing::Throws<Error>(
      ::testing::AllOf(::testing::Property(&Error::kind, kind),
                       ::testing::Property(&Error::what, ::testing::HasSubstr(words))));
}

}  // namespace clproof::fft
