#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "clproof/fft/error.hpp"
#include "problem/tensor.hpp"

// The rules and defaults that all kinds of problem share. What breaks a rule gets an Error.
namespace clproof::fft {

void require_valid(bool condition, const std::string& complaint);

// Calls `work`, and reports sizes that overflow in it as an invalid problem.
template <class Work>
auto refusing_overflow(const Work& work) {
  try {
    return work();
  } catch (const std::overflow_error& error) {
    throw Error(ErrorKind::kInvalidProblem, error.what());
  }
}

void check_lengths(const std::vector<std::size_t>& lengths, std::size_t batch);
void check_callback(const std::optional<Callback>& callback);

// Spells out the strides and the distance. `counts` are what each axis takes, padding included.
void fill_in(Layout& layout, const std::vector<std::size_t>& counts);

// An axis for each of `extents`, then the batch. `layout` is filled in.
Tensor tensor_of(const Layout& layout, const std::vector<std::size_t>& extents, std::size_t batch,
                 Precision precision);

void check_input(const Tensor& tensor);
void check_output(const Tensor& tensor);

}  // namespace clproof::fft
