#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace clproof::fft {

class Kernel;

// A truth value of a kernel. What is known while generating never reaches the source.
struct Condition {
  std::string text = "true";

  bool always() const { return text == "true"; }
  bool never() const { return text == "false"; }
};

Condition operator&&(const Condition& a, const Condition& b);
Condition operator||(const Condition& a, const Condition& b);
Condition operator!(const Condition& a);

// Code asked for one number where each lane has its own. Kernel::attempt() catches it.
struct LanesDiffer : std::logic_error {
  LanesDiffer() : std::logic_error("an index with lanes was used as a scalar") {}
};

// A whole number of a kernel, never negative where it is used: a constant plus multiples of variables, each
// with a known bound. The bounds remove needless divisions and tests, and choose between uint and ulong.
class Index {
 public:
  Index() = default;
  template <std::integral T>
  Index(T constant) : constant_(static_cast<std::int64_t>(constant)) {}

  // A variable that `kernel` has declared, with the type that type_for(most) names.
  Index(Kernel& kernel, std::string name, std::uint64_t most);

  // 0 in the first lane of a vector, 1 in the next, and so on. An Array takes an index that is linear in it,
  // and then reads or writes vectors.
  static Index lane(Kernel& kernel, std::size_t lanes);

  static const char* type_for(std::uint64_t most);

  std::uint64_t least() const;
  std::uint64_t most() const;
  bool is_constant() const { return terms_.empty(); }
  std::int64_t constant_part() const { return constant_; }

  std::size_t lanes() const;
  bool has_consecutive_lanes() const;
  Index in_lane(std::size_t lane) const;

  // An OpenCL C expression of type type_for(most()).
  std::string text() const;

  // `array[index]`, with the constant apart so that it can become an instruction's offset.
  std::string subscript(const std::string& array) const;

  friend Index operator+(const Index& a, const Index& b);
  friend Index operator-(const Index& a, const Index& b);
  friend Index operator*(const Index& a, const Index& b);
  friend Index operator/(const Index& a, std::uint64_t divisor);
  friend Index operator%(const Index& a, std::uint64_t divisor);
  friend Index select(const Condition& condition, const Index& if_true, const Index& if_false,
                      Kernel& kernel);

 private:
  struct Term {
    std::string name;
    std::uint64_t most;
    std::int64_t factor;
  };
  struct Division;

  Index scaled(std::int64_t factor) const;
  bool only_adds() const;
  Division split(std::uint64_t divisor) const;
  std::uint64_t common_step(std::uint64_t divisor) const;

  Kernel* kernel_ = nullptr;
  std::vector<Term> terms_;  // by name
  std::int64_t constant_ = 0;
};

Index select(const Condition& condition, const Index& if_true, const Index& if_false, Kernel& kernel);

Condition operator<(const Index& a, const Index& b);
Condition operator<=(const Index& a, const Index& b);
Condition equal(const Index& a, const Index& b);

}  // namespace clproof::fft
