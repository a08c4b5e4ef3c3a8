#pragma once

#include <cstddef>

#include "driver/arguments.hpp"

namespace clproof::driver {

// The command line of `clproof submit`.
struct Submission {
  Arguments run;  // without --shards and --resume
  std::size_t shards = 0;
  bool resume = false;
  Words array_options;  // for sbatch
  Words merge_options;
};

// `words` follow "submit". Throws a cli::UsageError for what cannot be run in shards, unless help is asked
// for.
Submission read_submission(const Words& words);

}  // namespace clproof::driver
