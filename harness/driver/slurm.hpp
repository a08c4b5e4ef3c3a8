#pragma once

#include "driver/submission.hpp"

namespace clproof::driver {

// Sends the shards to Slurm as a job array, and their merge as a job that waits for it. Returns the exit code
// of the merge's sbatch. Throws a cli::UsageError if nothing was submitted.
int submit_to_slurm(const Submission& submission);

}  // namespace clproof::driver
