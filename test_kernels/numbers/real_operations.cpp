// The operations on real numbers, with the limits of section 7.4 of OpenCL C. Nothing here depends on the
// sign of a zero, and no NaN or infinity arises: test_builtins judges those.

#include <algorithm>
#include <cmath>

#include "numbers/operations.hpp"

namespace clproof::kernels {
namespace {

using Call = RealCall;

Lane real(const Interval& value) {
  return {0, value};
}

bool is_less(const Interval& a, const Interval& b) {
  require_result(a.high < b.low || a.low >= b.high, "a comparison that could go either way");
  return a.high < b.low;
}

Lane truth(bool holds) {
  return integer_lane(holds ? 1 : 0);
}

Interval least(const Interval& a, const Interval& b) {
  return {std::min(a.low, b.low), std::min(a.high, b.high), std::max(a.size, b.size)};
}

Interval most(const Interval& a, const Interval& b) {
  return negated(least(negated(a), negated(b)));
}

Interval magnitude(const Interval& a) {
  return most(most(a, negated(a)), {});
}

Lane multiply_add(const Call& x) {
  return real(x.arithmetic.add(x.arithmetic.multiply(x.a, x.b), x.c));
}

Lane quotient(const Call& x) {
  require_result(!x.b.has_zero(), "division by zero");
  const auto over = [](long double a, long double b) { return a / b; };
  const auto [low, high] = std::minmax(
      {over(x.a.low, x.b.low), over(x.a.low, x.b.high), over(x.a.high, x.b.low), over(x.a.high, x.b.high)});
  return real(x.arithmetic.within(low, high, {2.5, 3, 0.5, 1}));
}

Lane clamped(const Call& x) {
  require_result(x.b.high <= x.c.low, "a clamp whose bounds are crossed");
  return real(least(most(x.a, x.b), x.c));
}

Lane with_sign(const Call& x) {
  require_result(!x.b.has_zero(), "a sign that is not certain");
  return real(x.b.low > 0 ? magnitude(x.a) : negated(magnitude(x.a)));
}

Lane whole(const Call& x, double (*function)(double)) {
  require_result(function(x.a.low) == function(x.a.high), "a rounding that could go either way");
  return real(x.arithmetic.round({function(x.a.low), function(x.a.low), x.a.size}));
}

Lane monotone(const Call& x, long double (*function)(long double), const Limit& limit) {
  return real(x.arithmetic.within(function(x.a.low), function(x.a.high), limit));
}

// The slope is at most 1, so the function stays within the operand's width of its value at one end.
Lane wave(const Call& x, long double (*function)(long double)) {
  require_result(magnitude(x.a).high <= 0x1p14, "a huge angle");
  const long double value = function(x.a.low);
  const long double width = static_cast<long double>(x.a.high) - x.a.low;
  return real(x.arithmetic.within(value - width, value + width, {4, 4, 4, 2}));
}

constexpr bool kInexact = false;

// clang-format off
constexpr auto kOperations = std::to_array<Operation>({
    {"+", "ttt", nullptr, [](const Call& x) { return real(x.arithmetic.add(x.a, x.b)); }},
    {"-", "ttt", nullptr, [](const Call& x) { return real(x.arithmetic.add(x.a, negated(x.b))); }},
    {"*", "ttt", nullptr, [](const Call& x) { return real(x.arithmetic.multiply(x.a, x.b)); }},
    {"negate", "tt", nullptr, [](const Call& x) { return real(negated(x.a)); }},
    {"fma", "tttt", nullptr, multiply_add},
    {"<", "btt", nullptr, [](const Call& x) { return truth(is_less(x.a, x.b)); }},
    {"<=", "btt", nullptr, [](const Call& x) { return truth(!is_less(x.b, x.a)); }},
    {">", "btt", nullptr, [](const Call& x) { return truth(is_less(x.b, x.a)); }},
    {">=", "btt", nullptr, [](const Call& x) { return truth(!is_less(x.a, x.b)); }},
    {"==", "btt", nullptr, [](const Call& x) { return truth(!is_less(x.a, x.b) && !is_less(x.b, x.a)); }},
    {"!=", "btt", nullptr, [](const Call& x) { return truth(is_less(x.a, x.b) || is_less(x.b, x.a)); }},
    {"min", "ttt", nullptr, [](const Call& x) { return real(least(x.a, x.b)); }},
    {"max", "ttt", nullptr, [](const Call& x) { return real(most(x.a, x.b)); }},
    {"fmin", "ttt", nullptr, [](const Call& x) { return real(least(x.a, x.b)); }},
    {"fmax", "ttt", nullptr, [](const Call& x) { return real(most(x.a, x.b)); }},
    {"clamp", "tttt", nullptr, clamped},
    {"fabs", "tt", nullptr, [](const Call& x) { return real(magnitude(x.a)); }},
    {"fdim", "ttt", nullptr, [](const Call& x) { return real(most(x.arithmetic.add(x.a, negated(x.b)), {})); }},
    {"copysign", "ttt", nullptr, with_sign},
    {"step", "ttt", nullptr, [](const Call& x) { return real_lane(is_less(x.b, x.a) ? 0 : 1); }},
    {"floor", "tt", nullptr, [](const Call& x) { return whole(x, [](double a) { return std::floor(a); }); }},
    {"ceil", "tt", nullptr, [](const Call& x) { return whole(x, [](double a) { return std::ceil(a); }); }},
    {"trunc", "tt", nullptr, [](const Call& x) { return whole(x, [](double a) { return std::trunc(a); }); }},
    {"round", "tt", nullptr, [](const Call& x) { return whole(x, [](double a) { return std::round(a); }); }},
    {"rint", "tt", nullptr, [](const Call& x) { return whole(x, [](double a) { return std::nearbyint(a); }); }},
    {"select", "ttts", nullptr, [](const Call& x) { return real((x.type.width == 1 ? x.whole != 0 : x.whole < 0) ? x.b : x.a); }},
    {"/", "ttt", nullptr, quotient, kInexact},
    {"sqrt", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::sqrt(a); }, {3, 4, 0.5, 1.5}); }, kInexact},
    {"rsqrt", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return 1 / std::sqrt(a); }, {2, 4, 2, 1}); }, kInexact},
    {"cbrt", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::cbrt(a); }, {2, 4, 2, 2}); }, kInexact},
    {"exp", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::exp(a); }, {3, 4, 3, 3}); }, kInexact},
    {"exp2", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::exp2(a); }, {3, 4, 3, 3}); }, kInexact},
    {"log", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::log(a); }, {3, 4, 3, 3}); }, kInexact},
    {"log2", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::log2(a); }, {3, 4, 3, 3}); }, kInexact},
    {"atan", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::atan(a); }, {5, 5, 5, 3}); }, kInexact},
    {"tanh", "tt", nullptr, [](const Call& x) { return monotone(x, [](long double a) { return std::tanh(a); }, {5, 5, 5, 3}); }, kInexact},
    {"sin", "tt", nullptr, [](const Call& x) { return wave(x, [](long double a) { return std::sin(a); }); }, kInexact},
    {"cos", "tt", nullptr, [](const Call& x) { return wave(x, [](long double a) { return std::cos(a); }); }, kInexact},
});
// clang-format on

}  // namespace

std::span<const Operation> real_operations() {
  return kOperations;
}

}  // namespace clproof::kernels
