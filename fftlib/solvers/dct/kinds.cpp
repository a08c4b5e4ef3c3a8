#include "solvers/dct/kinds.hpp"

#include "solvers/dct/parts.hpp"

namespace clproof::fft {
namespace {

// Multiplies the points that `is_chosen` picks.
ValueMap weighting(const std::function<Condition(const Index&)>& is_chosen, const DoubleDouble& factor) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    return real(value.re * choose(kernel, is_chosen(point.index), factor, 1));
  };
}

ValueMap alternating_signs() {
  return weighting([](const Index& n) { return equal(n % 2, 1); }, -1);
}

PointMap reversal(std::size_t length) {
  return [length](const Point& point) { return Point{point.line, length - 1 - point.index}; };
}

// A sine transform of types II to IV is the cosine transform with one end reversed and every other sign of
// the other end changed.
Storage as_cosine(DctKind kind, std::size_t length, const Storage& ends) {
  if (kind == DctKind::kDst2)
    return {then(ends.load, alternating_signs()), reindexed(ends.store, reversal(length))};
  if (kind != DctKind::kDst3 && kind != DctKind::kDst4) return ends;
  return {reindexed(ends.load, reversal(length)), before(alternating_signs(), ends.store)};
}

Storage with_balanced_ends(DctKind kind, std::size_t length, Storage ends) {
  const bool has_two = kind == DctKind::kDct1;
  const auto is_end = [=](const Index& n) {
    return has_two ? equal(n, 0) || equal(n, length - 1) : equal(n, 0);
  };
  if (has_two || kind == DctKind::kDct3 || kind == DctKind::kDst3) {
    ends.load = then(ends.load, weighting(is_end, kRootOf2));
  }
  if (has_two || kind == DctKind::kDct2 || kind == DctKind::kDst2) {
    ends.store = before(weighting(is_end, 1 / kRootOf2), ends.store);
  }
  return ends;
}

}  // namespace

std::size_t logical_length(DctKind kind, std::size_t length) {
  if (kind == DctKind::kDct1) return 2 * (length - 1);
  return kind == DctKind::kDst1 ? 2 * (length + 1) : 2 * length;
}

DctKind basic_kind(DctKind kind) {
  switch (kind) {
    case DctKind::kDst2:
      return DctKind::kDct2;
    case DctKind::kDst3:
      return DctKind::kDct3;
    case DctKind::kDst4:
      return DctKind::kDct4;
    default:
      return kind;
  }
}

Storage as_basic_kind(DctKind kind, std::size_t length, bool balanced, const Storage& stages) {
  const Storage cosine = as_cosine(kind, length, stages);
  return balanced ? with_balanced_ends(kind, length, cosine) : cosine;
}

}  // namespace clproof::fft
