#include "score.hpp"

#include <fmt/format.h>

#include <iostream>

#include "text/escape.hpp"

namespace clproof::self_check {

void record(Score& score, const std::string& what, const std::string& trouble, const Trial& trial) {
  ++score.tried;
  score.good += trouble.empty() ? 1 : 0;
  std::cout << text::printable(trouble.empty() ? "ok      " + what
                                               : fmt::format("WRONG   {}: {}\n    repeat: {}", what, trouble,
                                                             trial.command))
            << std::endl;
}

}  // namespace clproof::self_check
