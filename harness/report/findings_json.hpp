#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <concepts>
#include <limits>
#include <stdexcept>
#include <utility>

#include "cases/findings.hpp"
#include "report/result_json.hpp"

// The part of a case's JSON that says what it found.
namespace clproof {

using Json = nlohmann::ordered_json;

// JSON has no infinity: it is written as null.
inline double read_size(const Json& json) {
  return json.is_null() ? kUnbounded : json.get<double>();
}

// The library would cast any number: -1 to a huge count, and 1e300 to whatever comes out.
template <std::integral Whole>
Whole read_whole(const Json& json, Whole least = std::numeric_limits<Whole>::min(),
                 Whole most = std::numeric_limits<Whole>::max()) {
  const auto fits = [&](auto value) {
    return std::cmp_less_equal(least, value) && std::cmp_less_equal(value, most);
  };
  if (json.is_number_unsigned() ? fits(json.get<std::uint64_t>())
                                : json.is_number_integer() && fits(json.get<std::int64_t>()))
    return json.get<Whole>();
  throw std::runtime_error(
      fmt::format("{} is not a whole number from {} to {}", dump_json(json), least, most));
}

template <class T>
void write_unless_empty(Json& json, const char* key, const T& value) {
  if (!value.empty()) json[key] = value;
}

template <class T>
void read_if_present(const Json& json, const char* key, T& value) {
  if (json.contains(key)) json.at(key).get_to(value);
}

void to_json(Json& json, const Mismatch& mismatch);

// Adds the keys to the case's object.
void write_findings(Json& json, const Findings& findings);
Findings read_findings(const Json& json);

}  // namespace clproof
