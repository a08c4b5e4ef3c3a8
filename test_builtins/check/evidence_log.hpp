#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "cases/known_fault.hpp"
#include "model/function.hpp"

// Sorts every wrong result of an operation by overload, flaw, kind of operands and known fault.
namespace clproof::builtins {

// One point as one overload computed it.
struct Sample {
  std::size_t overload = 0;
  std::size_t position = 0;  // among the points of its work-item
  Lanes operands{};
  Lanes results{};
  double size = 0;  // what samples are ranked by
  Verdict verdict;
  std::vector<Lanes> item;  // of a failure: the operands of each point of the work-item
  bool is_known = false;
  bool is_unwritten = false;
};

constexpr std::size_t kQuantities = kQuantityNames.size();

// The quantities of one wrong result or advisory, in the order of kQuantityNames.
struct Location {
  std::string_view flaw;
  double size = kUnbounded;  // of a distance, in ulps
  bool is_advisory = false;
  bool is_poison = false;
  std::array<double, kQuantities> values{};
  std::array<int, kQuantities> max_exponents{};  // 0 where there is no such quantity
};

// The sample's verdict is kWrong or kAdvisory. This leaves out what depends on the overload.
Location location_of(const Operation& operation, const Sample& sample, std::string_view flaw,
                     Type result_type);

// Adds the lanes beside a point, in vectors of `item` lanes.
void add_neighbours(Location& location, const Column& operand, std::size_t point, std::size_t item);

OverloadName name_of(const Operation& operation, const Overload& overload);

class EvidenceLog {
 public:
  struct Key {
    std::size_t overload = 0;
    std::optional<std::size_t> known;
    std::size_t classes = 0;  // of the operands
    int result_exponent = 0;
    bool is_advisory = false;
    std::string_view flaw;
    std::string_view advice;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that it generates
    auto operator<=>(const Key&) const = default;
  };

  class Cell {
   public:
    void add(const Location& location);
    void merge(const Cell& other);

    // Only within `scope`, if there is one.
    Region region(const Scope* scope) const;

    std::uint64_t count = 0;
    double size = 0;
    Sample example;  // has the largest size

   private:
    // The least and the greatest value of each class and sign.
    using Hulls = std::array<std::optional<ValueSet::Range>, 2 * kValueClasses>;

    std::array<Hulls, kQuantities> hulls_{};
    std::array<int, kQuantities> max_exponents_{};
  };

  void merge(const EvidenceLog& other);

  std::map<Key, Cell> cells;
};

// Tells quickly which known fault covers one value. The verdict comes later, from Scope::covers().
class ExcuseFinder {
 public:
  ExcuseFinder(const Operation& operation, const std::vector<KnownFault>& known);

  EvidenceLog::Key key_of(const Location& location, std::size_t overload, const Verdict& verdict);

 private:
  struct Row {
    const Scope* scope;
    std::vector<bool> has_overload;
    InputConditions inputs;
  };

  std::optional<std::size_t> find(std::string_view flaw, const Location& location, std::size_t overload);

  std::vector<Row> rows_;
};

}  // namespace clproof::builtins
