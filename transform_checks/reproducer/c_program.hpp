#pragma once

#include <string>

#include "cases/compiler.hpp"
#include "clproof/fft/listing.hpp"
#include "reproducer/answer.hpp"

namespace clproof {

// What a reproducer executes, and what it expects.
struct Experiment {
  DataLayout layout;
  fft::Listing listing;
  Build build;
  Answer answer;
};

// The program prints this, and the step's number from 1, before each launch.
constexpr std::string_view kStepPrefix = "step ";

// A stand-alone C program that launches the steps and checks the output and the guard zones. With a second
// argument N, it builds the steps after the N-th with -cl-opt-disable.
std::string transform_program(const std::string& comment, const ocl::DeviceFacts& device,
                              const Experiment& experiment);

}  // namespace clproof
