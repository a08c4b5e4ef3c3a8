#include "codegen/index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "codegen/kernel.hpp"

namespace clproof::fft {
namespace {

// Sorts before every variable.
constexpr const char* kLaneName = "#lane";

bool is_wide(std::uint64_t most) {
  return most > std::numeric_limits<std::uint32_t>::max();
}

std::string literal(std::uint64_t value, bool wide) {
  return wide ? fmt::format("{}ul", value) : fmt::format("{}u", static_cast<std::uint32_t>(value));
}

std::uint64_t magnitude(std::int64_t value) {
  return static_cast<std::uint64_t>(std::abs(value));
}

Condition known(bool value) {
  return {value ? "true" : "false"};
}

}  // namespace

Condition operator&&(const Condition& a, const Condition& b) {
  if (a.always() || b.never()) return b;
  if (b.always() || a.never()) return a;
  return {fmt::format("{} && {}", a.text, b.text)};
}

Condition operator||(const Condition& a, const Condition& b) {
  if (a.never() || b.always()) return b;
  if (b.never() || a.always()) return a;
  return {fmt::format("(({}) || ({}))", a.text, b.text)};
}

Condition operator!(const Condition& a) {
  if (a.always() || a.never()) return known(a.never());
  return {fmt::format("!({})", a.text)};
}

Index::Index(Kernel& kernel, std::string name, std::uint64_t most) : kernel_(&kernel) {
  if (most > 0) terms_.push_back({std::move(name), most, 1});
}

Index Index::lane(Kernel& kernel, std::size_t lanes) {
  return {kernel, kLaneName, lanes - 1};
}

std::size_t Index::lanes() const {
  return !terms_.empty() && terms_[0].name == kLaneName ? terms_[0].most + 1 : 1;
}

bool Index::has_consecutive_lanes() const {
  return lanes() > 1 && terms_[0].factor == 1;
}

Index Index::in_lane(std::size_t lane) const {
  if (lanes() == 1) return *this;
  Index scalar = *this + terms_[0].factor * static_cast<std::int64_t>(lane);
  scalar.terms_.erase(scalar.terms_.begin());
  return scalar;
}

const char* Index::type_for(std::uint64_t most) {
  return is_wide(most) ? "ulong" : "uint";
}

std::uint64_t Index::least() const {
  std::uint64_t taken = constant_ < 0 ? magnitude(constant_) : 0;
  for (const Term& term : terms_) {
    if (term.factor < 0) taken = checked_add(taken, checked_mul(magnitude(term.factor), term.most));
  }
  return constant_ > 0 && magnitude(constant_) > taken ? magnitude(constant_) - taken : 0;
}

std::uint64_t Index::most() const {
  std::uint64_t sum = 0;
  for (const Term& term : terms_) {
    if (term.factor > 0) sum = checked_add(sum, checked_mul(magnitude(term.factor), term.most));
  }
  return constant_ >= 0 ? checked_add(sum, magnitude(constant_)) : sum - std::min(sum, magnitude(constant_));
}

std::string Index::text() const {
  if (lanes() > 1) throw LanesDiffer();
  const bool wide = is_wide(most());
  std::string sum;
  int parts = 0;
  const auto append = [&](std::int64_t sign, const std::string& part) {
    if (parts++ > 0) sum += sign < 0 ? " - " : " + ";
    sum += parts == 1 && sign < 0 ? literal(0, wide) + " - " + part : part;
  };
  for (const Term& term : terms_) {
    std::string part = term.name;
    if (is_wide(term.most) != wide) part = fmt::format("({}){}", type_for(most()), part);
    if (magnitude(term.factor) != 1) part += " * " + literal(magnitude(term.factor), wide);
    append(term.factor, part);
  }
  if (constant_ != 0 || parts == 0) append(constant_, literal(magnitude(constant_), wide));
  return sum.find(' ') == std::string::npos ? sum : "(" + sum + ")";
}

std::string Index::subscript(const std::string& array) const {
  if (is_constant() || constant_ == 0 || !only_adds()) return fmt::format("{}[{}]", array, text());
  return fmt::format("({} + {})[{}]", array, (*this - constant_).text(), Index(constant_).text());
}

Index Index::scaled(std::int64_t factor) const {
  if (factor == 0) return {};
  Index product = *this;
  product.constant_ *= factor;
  for (Term& term : product.terms_) term.factor *= factor;
  return product;
}

bool Index::only_adds() const {
  return constant_ >= 0 && std::ranges::all_of(terms_, [](const Term& term) { return term.factor > 0; });
}

Index operator+(const Index& a, const Index& b) {
  Index sum = a;
  if (sum.kernel_ == nullptr) sum.kernel_ = b.kernel_;
  sum.constant_ += b.constant_;
  for (const Index::Term& term : b.terms_) {
    const auto place = std::ranges::lower_bound(sum.terms_, term.name, {}, &Index::Term::name);
    if (place == sum.terms_.end() || place->name != term.name) {
      sum.terms_.insert(place, term);
    } else if ((place->factor += term.factor) == 0) {
      sum.terms_.erase(place);
    }
  }
  return sum;
}

Index operator-(const Index& a, const Index& b) {
  return a + b.scaled(-1);
}

Index operator*(const Index& a, const Index& b) {
  if (a.is_constant()) return b.scaled(a.constant_);
  if (b.is_constant()) return a.scaled(b.constant_);
  const std::uint64_t most = checked_mul(a.most(), b.most());
  return a.kernel_->index(fmt::format("{}{} * {}", is_wide(most) ? "(ulong)" : "", a.text(), b.text()), most);
}

// The index is quotient * divisor + rest, where the rest may still reach the divisor.
struct Index::Division {
  Index quotient;
  Index rest;
};

Index::Division Index::split(std::uint64_t divisor) const {
  if (divisor == 1) return {*this, 0};
  if (!only_adds()) return {0, *this};
  const auto step = static_cast<std::int64_t>(divisor);
  Division parts{constant_ / step, constant_ % step};
  parts.quotient.kernel_ = parts.rest.kernel_ = kernel_;
  for (const Term& term : terms_) {
    if (term.factor % step == 0) {
      parts.quotient.terms_.push_back({term.name, term.most, term.factor / step});
    } else {
      parts.rest.terms_.push_back(term);
    }
  }
  return parts;
}

// The largest factor of the divisor that the index is a multiple of but for a rest below it, or 1. In
// (8 * tile + column) / 512 that is 8, and the column has no part in the quotient.
std::uint64_t Index::common_step(std::uint64_t divisor) const {
  std::uint64_t best = 1;
  for (const Term& term : terms_) {
    const std::uint64_t step = std::gcd(divisor, magnitude(term.factor));
    if (step > best && step < divisor && split(step).rest.most() < step) best = step;
  }
  return best;
}

Index operator/(const Index& a, std::uint64_t divisor) {
  const auto [quotient, rest] = a.split(divisor);
  if (rest.most() < divisor) return quotient;
  if (const std::uint64_t step = rest.common_step(divisor); step > 1)
    return quotient + rest / step / (divisor / step);
  return quotient +
         a.kernel_->index(fmt::format("{} / {}", rest.text(), Index(divisor).text()), rest.most() / divisor);
}

Index operator%(const Index& a, std::uint64_t divisor) {
  Index rest = a.split(divisor).rest;
  if (rest.most() < divisor) return rest;
  if (const std::uint64_t step = rest.common_step(divisor); step > 1) {
    const auto [steps, within] = rest.split(step);
    return steps % (divisor / step) * step + within;
  }
  return a.kernel_->index(fmt::format("{} % {}", rest.text(), Index(divisor).text()), divisor - 1);
}

Index select(const Condition& condition, const Index& if_true, const Index& if_false, Kernel& kernel) {
  if (condition.always() || condition.never()) return condition.always() ? if_true : if_false;
  return kernel.index(fmt::format("{} ? {} : {}", condition.text, if_true.text(), if_false.text()),
                      std::max(if_true.most(), if_false.most()));
}

Condition operator<(const Index& a, const Index& b) {
  if (a.most() < b.least()) return known(true);
  if (a.least() >= b.most()) return known(false);
  return {fmt::format("{} < {}", a.text(), b.text())};
}

Condition operator<=(const Index& a, const Index& b) {
  return a < b + 1;
}

Condition equal(const Index& a, const Index& b) {
  if (a.most() < b.least() || b.most() < a.least()) return known(false);
  if (a.text() == b.text()) return known(true);
  return {fmt::format("{} == {}", a.text(), b.text())};
}

}  // namespace clproof::fft
