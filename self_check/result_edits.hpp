#pragma once

#include <cstddef>
#include <string>

#include "catalog.hpp"

// Faults that fit any built-in of any type: the kernel changes a result's bits after it has stored them.
namespace clproof::self_check {

// Both are OpenCL C. The condition may use `width`, the first operand `x`, and its magnitude `size`.
struct ResultEdit {
  std::string name;
  std::string condition;
  std::string added_to_bits;
  bool spares_non_finite_results = true;  // unless the operand is zero; any change to them is easy to see
};

constexpr const char* kTopBit = "1ul << (8 * bytes - 1)";
constexpr const char* kNanToNumber = "1ul << (8 * bytes - 2)";
// Up to a quarter of a half, an eighth of a float, and 1/256 of a double.
constexpr const char* kLastBitsOfMany = "1ul << (6 * bytes - 4)";

// Results of three lanes are stored in another way.
constexpr bool can_edit_at(std::size_t width) {
  return width != 3;
}

// `function` reads "sin.float". The run must have no other function's cases.
bool has_integer_operand(const std::string& function);
Faults faults_for(const ResultEdit& edit, const std::string& function);

}  // namespace clproof::self_check
