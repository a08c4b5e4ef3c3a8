#pragma once

#include <string>

#include "codegen/kernel.hpp"

// Arrays of 16-bit scalars. `place` is the text of an element of the array.
namespace clproof::fft {

// The integer type of an element.
std::string stored_type(Encoding encoding, Element element);

// An expression of the kernel's own type.
std::string decoding(const Array& array, const std::string& place);

// A statement. It rounds to the nearest, and ties to even.
std::string encoded_store(const Array& array, const std::string& place, const Complex& value);

}  // namespace clproof::fft
