#pragma once

// What the accuracy table looks for in the results of a function's case.
namespace clproof {

// The case's subject after an exhaustive sweep.
constexpr const char* kEveryInput = "every input";

// In the place of a measurement, it stands between the overload and the operands.
constexpr const char* kBeforeInput = ", input ";

}  // namespace clproof
