#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/conditions.hpp"
#include "model/oracle.hpp"

namespace clproof {
class Random;
}

// What the families of built-ins tell the checker. A Function has Operations, which have Overloads.
namespace clproof::builtins {

inline constexpr std::array<std::size_t, 6> kWidths{1, 2, 3, 4, 8, 16};

constexpr std::span<const std::size_t> kScalarWidth = std::span(kWidths).first(1);
constexpr std::span<const std::size_t> kVectorWidths = std::span(kWidths).subspan(1);

// A multiple of every width.
constexpr std::size_t kGranulePoints = 48;

// An operand or a result.
struct Port {
  Type type;
  std::size_t lanes = 1;       // per point
  bool is_scalar = false;      // beside vectors: it keeps its value through each granule of points
  std::vector<Bits> literals;  // in the kernel's source: the points take these in turn
  bool is_padded = false;      // the last lane may or may not be written
  std::size_t skew = 0;        // its memory starts this many bytes after an address that suits every vector
};

// The type of each lane of a point.
std::vector<Type> lane_types(const std::vector<Port>& ports);

// One way of calling a built-in. The body is OpenCL C that may use the work-item's index `i`, the byte
// pointers `in_a` to `in_d`, `out_r` to `out_t` and `in_constant`, and room for a vector for each work-item
// at `global_scratch` and `local_scratch`.
struct Overload {
  std::string label;  // "fmax(float4, float)"
  std::size_t width = 1;
  std::size_t points_per_item = 1;
  std::string body;
  bool wants_own_kernel = false;  // even in the quick phase, so that it can be vectorised across work-items
};

// Moves a drawn point to where the function is defined or hard. The type is the first operand's.
using Steer = std::function<void(Random&, Type, Bits* operands)>;

// Where a function is hard to get right, beyond the edges of its types.
struct Hints {
  std::vector<Real> places;               // values whose neighbours are tried in every operand
  std::vector<std::vector<Real>> points;  // operands that have broken a driver or a reference
  Steer steer;                            // applied to half of the drawn points
  double harmless_end = 16;               // the operands of a sanity case are at most this large
  // A first operand beyond this size leaves the whole call undefined, so no lane gets one.
  std::optional<Real> domain_end;
};

enum class Role {
  kMain,       // gets the tier's whole sweep
  kSide,       // a variation, such as a scalar or a literal operand; gets a sample
  kFolded,     // all operands are literals, special values among them
  kSingleItem  // is launched with one work-item at a time, on a few points
};

// Overloads that take the same points and must give the same answers.
struct Operation {
  std::vector<Port> operands;
  std::vector<Port> results;
  std::vector<Overload> overloads;
  Role role = Role::kMain;
  std::size_t stream = 0;  // tells its random points from those of the function's other operations
  bool reads_constant_memory = false;
  bool has_generic_pointers =
      false;                   // so it is built apart, in the newest language, where the device has them
  bool judges_by_kind = true;  // false: one case takes special and ordinary operands alike
  bool has_special_results =
      false;  // ordinary operands may belong to the special case, so that sweeps them too
  Hints hints;
  std::function<std::unique_ptr<Oracle>(const Operation&, const Conditions&)> make_oracle;

  bool has_literal() const {
    return std::ranges::any_of(operands, [](const Port& port) { return !port.literals.empty(); });
  }
};

// Why a device cannot run a function; empty if it can.
using Requirement = std::string (*)(const ocl::DeviceFacts&);

// A built-in at one type.
struct Function {
  std::string group;
  Type type;                                           // the one in its cases' names
  std::vector<Type> others;                            // further types that the device must have
  std::function<std::vector<Operation>()> operations;  // made on demand, since registration must be quick

  bool has_special = false;
  bool has_modes = false;
  bool has_sanity = false;
  bool has_rounded_divide = false;
  bool is_inexact = false;  // it need not be correctly rounded, so its worst error is worth a long search
  bool is_real = false;     // of real numbers: errors have sizes, so more inputs and a search pay off

  Requirement requirement = nullptr;
  bool needs_newest_language = false;

  bool uses(Type wanted) const { return type == wanted || std::ranges::count(others, wanted) != 0; }
};

struct Family {
  std::string name;
  std::size_t functions_per_pack;  // how many run together, and share programs
  bool modes_in_quick_tier;
  std::vector<Function> functions;
};

}  // namespace clproof::builtins
