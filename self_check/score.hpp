#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench.hpp"

namespace clproof::self_check {

struct Score {
  std::size_t tried = 0;
  std::size_t good = 0;
  std::string summary;
  bool applies = true;  // to this device; otherwise a check that tried nothing has failed

  bool holds() const { return !applies || (tried != 0 && good == tried); }
};

// Counts a trial and prints its line. It is good if there is no `trouble`.
void record(Score& score, const std::string& what, const std::string& trouble, const Trial& trial);

// In their order. A count of 0 keeps all.
template <class T>
std::vector<T> sample_of(std::vector<T> items, std::size_t count, Random& random) {
  while (count != 0 && items.size() > count) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(random.below(items.size())));
  }
  return items;
}

}  // namespace clproof::self_check
