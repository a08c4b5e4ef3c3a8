#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <string_view>

namespace clproof::fft {

// A candidate that works, or an option of one parameter.
struct Offer {
  std::string_view solver;  // empty for an option
  double cost = 0;          // by the model
};

// The one place where plans are ranked.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // There is at least one offer.
  virtual std::size_t pick(std::span<const Offer> offers) = 0;

  // If so, the planner leaves out candidates that the model is sure to reject.
  virtual bool follows_the_model() const = 0;
};

// The cheapest, and of equal ones the first.
class CostModel final : public Evaluator {
 public:
  std::size_t pick(std::span<const Offer> offers) override;
  bool follows_the_model() const override { return true; }
};

// The cheapest after each cost has been changed at random by up to `spread` of it. It finds the plans that
// could be the quickest if the model errs, for a stopwatch to rank.
class Perturbed final : public Evaluator {
 public:
  Perturbed(std::uint64_t seed, double spread) : engine_(seed), spread_(spread) {}

  std::size_t pick(std::span<const Offer> offers) override;
  bool follows_the_model() const override { return false; }

 private:
  std::mt19937_64 engine_;
  double spread_;
};

// For tests, which must also execute the plans that would lose. Each solver has the same chance, however many
// candidates it lists. A seed gives the same picks on every host.
class Chance final : public Evaluator {
 public:
  explicit Chance(std::uint64_t seed) : engine_(seed) {}

  std::size_t pick(std::span<const Offer> offers) override;
  bool follows_the_model() const override { return false; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace clproof::fft
