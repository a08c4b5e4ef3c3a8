#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/function.hpp"

// Writes the overloads of a built-in in OpenCL C.
namespace clproof::builtins {

// Bit k stands for operand k.
using OperandSet = unsigned;
constexpr OperandSet kFirst = 1;
constexpr OperandSet kSecond = 2;
constexpr OperandSet kThird = 4;
constexpr OperandSet kFourth = 8;

// A built-in that works lane by lane.
struct Signature {
  // In the operands a, b, c, d and the pointer p. `{n}` stands for the width, as in "convert_int{n}_sat(a)".
  std::string expression;
  std::vector<Type> operands;
  std::vector<Type> results;           // a second one is stored through p
  std::vector<OperandSet> broadcasts;  // further overloads, in which these operands are scalars
  OperandSet scalars = 0;              // operands that are scalars in every overload
  std::vector<std::string> macros;     // reported as further int results
  std::string pragma;
  bool varies_launch = false;  // the scalar overload gets a kernel of its own, at two launch sizes
  bool tries_literals = true;  // for one operand at a time; all at once are tried unless `folds` is false
  bool folds = true;
  bool divides = false;  // by its second operand, an integer, which no literal may make 0
};

// "name(a, b)"
std::string call_of(const std::string& name, std::size_t operands, bool with_pointer = false);

// Copies of `prototype` with the ports and overloads of a signature.
std::vector<Operation> lane_by_lane(const Signature& signature, const Operation& prototype,
                                    std::span<const std::size_t> widths = kWidths);

// `prototype` with one overload that takes a whole point, vectors included, in each work-item.
Operation whole_vectors(const std::string& expression, std::vector<Port> operands, Port result,
                        Operation prototype);

// An expression and a statement. Three lanes are packed, so they go through vload3 and vstore3.
std::string load_text(Type type, std::size_t width, const std::string& bytes, const std::string& index = "i");
std::string store_text(Type type, std::size_t width, const std::string& bytes, const std::string& value,
                       const std::string& index = "i");

}  // namespace clproof::builtins
