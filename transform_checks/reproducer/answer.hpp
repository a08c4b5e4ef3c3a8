#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "transform_checks/given_problem.hpp"
#include "transform_checks/reference.hpp"

// The right answer for an input that a short C program can compute by itself.
namespace clproof {

// A C function, input_value(element, part), that needs `real`, `counts`, IS_HERMITIAN and INPUT_ENCODING.
extern const char* const kInputInC;

struct Answer {
  // A scalar of the output.
  struct Value {
    std::size_t plane;
    std::size_t offset;  // in scalars
    long double right;
    double weight;  // by which the post-callback then multiplies it
  };

  std::vector<Value> values;                                // all of them, or an even sample
  std::map<std::size_t, std::vector<std::byte>> constants;  // further inputs, by their place in fft::Buffers
  double largest_error = 0;
  double l2_error = 0;  // relative; 0 if there are too few values to go by an average
};

Answer answer_for(const GivenProblem& given, const SuiteCallbacks& callbacks, const ocl::DeviceFacts& facts);

DataLayout layout_of(const GivenProblem& given);

}  // namespace clproof
