#pragma once

#include <string_view>
#include <vector>

#include "clproof/fft/array.hpp"
#include "problem/tensor.hpp"

// Where an array's sides lie. The problem's axes must be spelled out.
namespace clproof::fft {

bool is_real_fourier(const ArrayProblem& problem);
bool is_transformed(const ArrayProblem& problem, std::size_t dimension);

void require_one_for_each(const ArrayProblem& problem, std::size_t count, std::string_view what);

// The shape of all points of data in that format, whatever is stored of them.
std::vector<std::size_t> points_of(const ArrayProblem& problem, Format format);

Format spectrum_format(const ArrayProblem& problem);

// Spells out both sides' extents, starts and strides, and checks them.
void fill_in_layouts(ArrayProblem& problem);

// Of a problem that is spelled out. The axes are the array's dimensions.
Tensor tensor_of(const ArrayProblem& problem, const ArrayLayout& layout);
Tensor spectrum_of(const ArrayProblem& problem);

}  // namespace clproof::fft
