#pragma once

#include <string>
#include <string_view>

#include "cases/c_program.hpp"
#include "device/program_text.hpp"
#include "model/function.hpp"

// What this suite's reproducers have in common.
namespace clproof::builtins {

// c_program_start(), followed by
//   - GROUP and ITEMS, the sizes of a work-group and of a large launch;
//   - the arrays `in` and `out`, in which the k-th operand or result starts at AT(k, skew);
//   - run(kernel, which, items, at), where `at` has the offsets from c_offsets.
std::string c_beginning(const std::string& comment, const ocl::DeviceFacts& device,
                        const ProgramText& program);

// An initialiser with the offset of each operand and result.
std::string c_offsets(const Operation& operation);

// How many work-items to launch, in C.
std::string_view c_items(const Operation& operation);

}  // namespace clproof::builtins
