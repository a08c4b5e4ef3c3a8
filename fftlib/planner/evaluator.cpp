#include "planner/evaluator.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace clproof::fft {
namespace {

// A cost of this many times the least is no estimate: it marks a candidate that breaks a limit of memory.
constexpr double kLastResort = 1e6;

}  // namespace

std::size_t CostModel::pick(std::span<const Offer> offers) {
  return std::ranges::min_element(offers, {}, &Offer::cost) - offers.begin();
}

std::size_t Perturbed::pick(std::span<const Offer> offers) {
  std::vector<Offer> changed(offers.begin(), offers.end());
  for (Offer& offer : changed) offer.cost *= 1 + spread_ * static_cast<double>(engine_() >> 11) * 0x1p-53;
  return CostModel().pick(changed);
}

std::size_t Chance::pick(std::span<const Offer> offers) {
  const double least = offers[CostModel().pick(offers)].cost;
  std::map<std::string_view, std::vector<std::size_t>> by_solver;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    if (offers[i].cost <= kLastResort * least) by_solver[offers[i].solver].push_back(i);
  }
  const auto steps = static_cast<std::ptrdiff_t>(engine_() % by_solver.size());
  const std::vector<std::size_t>& own = std::next(by_solver.begin(), steps)->second;
  return own[engine_() % own.size()];
}

}  // namespace clproof::fft
