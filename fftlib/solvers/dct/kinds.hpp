#pragma once

#include <cstddef>

#include "clproof/fft/dct.hpp"
#include "codegen/stages.hpp"

// The eight kinds of transform in terms of the five that have solvers.
namespace clproof::fft {

// The length of the Fourier transform that it is a symmetric case of, as FFTW defines it.
std::size_t logical_length(DctKind kind, std::size_t length);

// A sine transform of types II to IV is the cosine transform of that type.
DctKind basic_kind(DctKind kind);

// The stages that make the basic kind into `kind`. `balanced` weights the end points so that the matrix is
// orthogonal.
Storage as_basic_kind(DctKind kind, std::size_t length, bool balanced, const Storage& stages);

}  // namespace clproof::fft
