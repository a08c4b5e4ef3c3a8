#pragma once

namespace clproof {

// The note of a case without a limit in which a result was a NaN or an infinity, and should not be.
constexpr const char* kLeavesOutUnsized =
    "the worst error leaves out those without a size, such as a NaN in place of a number";

}  // namespace clproof
