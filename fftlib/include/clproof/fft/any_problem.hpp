#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "clproof/fft/array.hpp"
#include "clproof/fft/dct.hpp"
#include "clproof/fft/problem.hpp"
#include "clproof/fft/transpose.hpp"

// Every kind of problem behind one type and one text form; docs/fft-library.md has the grammar.
namespace clproof::fft {

using AnyProblem =
    std::variant<Problem, DctProblem, BlockDctProblem, TransposeProblem, PermuteProblem, ArrayProblem>;

// Text such as "dct2,f64,60x7" or "transpose,f32,37x101", of at most 16 MiB. Parsing throws an Error for
// text that is not in the grammar, but does not check the problem. Every valid problem's text parses back.
AnyProblem parse_any_problem(std::string_view text);

std::string to_text(const DctProblem& problem);
std::string to_text(const BlockDctProblem& problem);
std::string to_text(const TransposeProblem& problem);
std::string to_text(const PermuteProblem& problem);
std::string to_text(const ArrayProblem& problem);
std::string to_text(const AnyProblem& problem);

std::string outline(cl_device_id device, const AnyProblem& problem, const Options& options = {});

Plan make_plan(cl_context context, cl_device_id device, const AnyProblem& problem,
               const Options& options = {});

}  // namespace clproof::fft
