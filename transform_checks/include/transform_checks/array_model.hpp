#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "transform_checks/reference.hpp"

// What an array's windows, callbacks and product mean, on the host.
namespace clproof {

// The suites' callbacks multiply each value by one of the scalars, and by the entry of their user data that
// its coordinates pick. All are powers of two, so nothing is rounded.
constexpr std::array<double, 4> kPreWeights{1, -1, 2, -0.5};
constexpr std::array<double, 4> kPostWeights{-2, 0.5, 1, -1};
fft::ArrayCallbacks weighing_callbacks(const fft::ArrayProblem& problem, bool pre, bool post);

// The numbers as a buffer of that precision holds them.
std::vector<std::byte> bytes_in(fft::Precision precision, std::span<const double> values);

class ArrayModel {
 public:
  // The problem's callbacks must be the suites' own.
  explicit ArrayModel(const fft::ArrayProblem& problem, std::array<double, 2> scalars = {1, 1});

  struct Element {
    std::size_t point;  // the dense index among all points of its side
    double weight;
  };

  const DataLayout& layout() const { return layout_; }
  const Side& all_outputs() const { return whole_.output; }
  const std::vector<Element>& outputs() const { return outputs_; }

  // Of the spectrum's buffer; 0 without a product.
  std::size_t spectrum_scalars() const;

  // Dense values from -1 to 1 as the input's bytes. They become what those bytes mean.
  template <class Real>
  std::vector<std::byte> store(std::vector<Real>& values) const;

  // `right` with the dense bytes of the output in their places, as they were before the post-callback and the
  // rounding to 16 bits. Rounding errors go by the size of the whole result, which a window need not have.
  template <class Real>
  std::vector<Real> among(const std::vector<Wider<Real>>& right, std::span<const std::byte> output) const;

  // All points of the result, before the post-callback, from the input's elements.
  template <class Wide>
  std::vector<Wide> result(const std::vector<Wide>& input, std::span<const double> spectrum) const;

 private:
  template <class Wide>
  std::vector<Wide> filtered(std::vector<Wide> data, std::span<const double> spectrum) const;

  fft::ArrayProblem problem_;
  DataLayout layout_;
  DataLayout whole_;  // without the windows
  Grid spectrum_;
  std::vector<Element> inputs_;
  std::vector<Element> outputs_;
};

}  // namespace clproof
