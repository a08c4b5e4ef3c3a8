#include "cases/liberties.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace clproof {

Liberties liberties_of(std::string_view options) {
  const std::vector<std::string> words = text::words_of(options);
  const auto has = [&](const char* word) { return std::ranges::count(words, word) != 0; };
  // These waive the edge cases of section 7.5, and so the results for infinities and NaNs.
  const bool is_unsafe = has("-cl-fast-relaxed-math") || has("-cl-unsafe-math-optimizations");
  return {.flushes = is_unsafe || has("-cl-denorms-are-zero"),
          .assumes_finite = is_unsafe || has("-cl-finite-math-only"),
          .ignores_zero_signs = is_unsafe || has("-cl-no-signed-zeros"),
          .uses_mad = is_unsafe || has("-cl-mad-enable"),
          .is_unsafe = is_unsafe};
}

}  // namespace clproof
