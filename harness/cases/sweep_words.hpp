#pragma once

// What the accuracy table looks for in the results of a function's case.
namespace clproof {

// The case's subject after an exhaustive sweep.
constexpr const char* kEveryInput = "every input";

// In the place of a measurement, it stands between the overload and the operands.
constexpr const char* kBeforeInput = ", input ";

// The note of a case without a limit in which a result was a NaN or an infinity, and should not be.
constexpr const char* kLeavesOutUnsized =
    "the worst error leaves out those without a size, such as a NaN in place of a number";

}  // namespace clproof
