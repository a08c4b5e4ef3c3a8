#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "clproof/fft/dct.hpp"
#include "clproof/fft/error.hpp"
#include "problem/tensor.hpp"

// The rules and defaults that all kinds of problem share. What breaks a rule gets an Error.
namespace clproof::fft {

// Leaves room for the padding of Bluestein's algorithm and for signed index arithmetic.
constexpr std::size_t kMostElements = std::size_t{1} << 52;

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

// 0, 1, 2 and so on.
std::vector<std::size_t> first_axes(std::size_t count);

// The second also holds the lengths to at most three.
void check_points(const std::vector<std::size_t>& lengths, std::size_t batch = 1);
void check_lengths(const std::vector<std::size_t>& lengths, std::size_t batch);

void check_scale(double scale, Precision precision);
void check_fourier_formats(Format from, Format to, Placement placement);
void check_callback(const std::optional<Callback>& callback);

// From one kind for each of the lengths, or one for all.
std::vector<DctKind> kind_for_each(std::vector<DctKind> kinds, const std::vector<std::size_t>& lengths);

// Spells out the strides and the distance. `counts` are what each axis takes, padding included.
void fill_in(Layout& layout, const std::vector<std::size_t>& counts);

// An axis for each of `extents`, then the batch. `layout` is filled in.
Tensor tensor_of(const Layout& layout, const std::vector<std::size_t>& extents, std::size_t batch,
                 Precision precision);

void check_input(const Tensor& tensor);
void check_output(const Tensor& tensor);

}  // namespace clproof::fft
