#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "judge/reference.hpp"
#include "model/function.hpp"

// How a function of real numbers is judged.
namespace clproof::builtins {

struct Limits {
  Bound float_full;
  Bound float_embedded;
  Bound double_any;  // kNoVerdict where there is no such overload
  Bound half_full;
  Bound half_embedded;

  Bound of(Type type, bool embedded) const {
    if (type == Type::kDouble) return double_any;
    if (type == Type::kFloat) return embedded ? float_embedded : float_full;
    return embedded ? half_embedded : half_full;
  }
};

// The bound at one input, given the bound of the table; kNoVerdict outside the domain.
using BoundAt = Bound (*)(Bound, const Arithmetic&, const Arguments&);

// Where several results are right, moves `exact` to the one that the device chose. If the specification
// merely tolerates that one, returns the title of the advisory.
using Choice = std::string_view (*)(const Arithmetic&, const Arguments&, const Values& got, Values& exact);

// Properties that few functions have.
enum Trait : unsigned {
  kDerivedWhenRelaxed = 1U << 0,  // relaxed math may use a formula that has no bound
  kAlwaysMayFlush = 1U << 1,
  kRoundsByMode = 1U << 2,         // toward zero, on a device whose default that is
  kEmbeddedZeros = 1U << 3,        // the embedded profile may return +0 for any zero
  kRoundedOnRequest = 1U << 4,     // by -cl-fp32-correctly-rounded-divide-sqrt
  kNoSpecialValues = 1U << 5,      // none is prescribed: the usual limit holds there too
  kFreeAtZero = 1U << 6,           // the result at 0 is representable, but not prescribed
  kPrescribedAtOne = 1U << 7,      // the result is prescribed when the first operand is 1
  kPrescribedZerosOnly = 1U << 8,  // of the finite results, only zeros are prescribed
  kFourthLaneIsZero = 1U << 9,     // whatever the limit of the others
  kOutgrowsReference = 1U << 10,   // it has no zeros and poles, but may underflow or overflow any reference
  kMadWhenRelaxed = 1U << 11,      // which an embedded device may make as inexact as it likes
  kScales = 1U << 12,     // any fair formula for it has a small relative error, however small the result
  kNestsFmax = 1U << 13,  // it is fmin(fmax(a, b), c), and so loses a NaN that fmax gives
};

struct RealRules {
  Limits limits;
  Reference reference;
  unsigned traits = 0;
  BoundAt bound_at = nullptr;
  BoundAt relaxed = nullptr;  // applied after bound_at; null keeps the strict bound
  // Of the function that this is a less exact form of. `relaxed` then gives that function's bound, and the
  // wider of the two holds.
  std::optional<Limits> plain_limits;
  Choice choice = nullptr;
  // Where a fair formula is defined, if that is not wherever the function is smooth.
  bool (*has_formula)(const Arguments&) = nullptr;
  std::size_t unjudged_results = 0;  // trailing results that only inform `choice`

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

// The sanity bound: this share of the exact result, or of 1 if that is more. With kScales only a zero gets
// the latter.
constexpr double sanity_share(Type type) {
  if (type == Type::kDouble) return 0x1p-20;
  return type == Type::kFloat ? 0x1p-8 : 0x1p-6;
}

// The rules as they apply to one operation on one device.
class RealJudge {
 public:
  RealJudge(const RealRules& rules, Type type, const Operation& operation, const Conditions& conditions);

  Verdict decide(const Lanes& operands, const Lanes& results, Effort effort) const;

  bool is_harmless(const Lanes& operands) const { return is_harmless(arguments_of(operands)); }
  bool is_harmless(const Arguments& arguments) const;

  // For a floating result. `exact` matters only to the sanity bound, and to which of two bounds is wider.
  Bound bound_at(const Arguments& arguments, Real exact) const;
  bool bound_varies() const;
  // Whether a zero, infinite or NaN first result takes a call from the accuracy case to the special one.
  bool splits_by_result() const { return !takes_zeros && !rules.has(kNoSpecialValues); }
  bool is_special_result(Real exact) const;
  bool must_be_zero(std::size_t lane) const { return lane == 3 && rules.has(kFourthLaneIsZero); }

  // An absolute bound where ulps cannot hold. An error within it says nothing of the function's accuracy.
  bool is_stopgap(Bound::Kind of) const {
    return of == Bound::kAbsolute && base.kind == Bound::kUlps && !is_relaxed;
  }

  // A limit is absolute where terms may cancel, and there the fast reference cannot measure ulps.
  bool needs_precise() const { return base.is_users && rules.limits.float_full.kind == Bound::kAbsolute; }

  // The share of a limit that the fast reference's own error may take.
  double doubt() const { return arithmetic.type == Type::kDouble ? 0x1p-7 : 0x1p-16; }

  const RealRules& rules;
  const Kind kind;
  const bool is_relaxed;
  const bool only_advises;
  const bool takes_zeros;
  const bool takes_subnormals;
  const std::vector<Type> operand_types;
  const std::vector<Type> result_types;
  const Bound base;
  const Arithmetic arithmetic;
  const double harmless_end;

 private:
  bool is_steady(const Arguments& arguments, const Values& exact, std::size_t operand, double side) const;
  Bound relaxed_bound(Bound strict, const Arguments& arguments, Real exact) const;
  Verdict decide_as_given(const Lanes& operands, const Values& got, Effort effort) const;
  Verdict decide_against(const Arguments& arguments, const Values& exact, const Values& got,
                         double doubt) const;
  // A wrong result may be right for a device that takes its operands otherwise.
  Verdict reconsider(Verdict verdict, const Lanes& operands, const Values& got, Effort effort) const;
  Verdict decide_lane(const Arguments& arguments, bool special_operand, Real exact, Real got,
                      double doubt) const;
  Arguments arguments_of(const Lanes& operands) const;
  bool has_special_operand(const Arguments& arguments) const;
  bool is_special_call(const Arguments& arguments) const;
  bool is_prescribed(const Arguments& arguments, bool special_operand, Real exact) const;
};

// `rules` must outlive the oracle.
std::unique_ptr<Oracle> make_real_oracle(const RealRules& rules, Type type, const Operation& operation,
                                         const Conditions& conditions);

}  // namespace clproof::builtins
