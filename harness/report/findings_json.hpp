#pragma once

#include <nlohmann/json.hpp>

#include "cases/findings.hpp"

// The part of a case's JSON that says what it found.
namespace clproof {

using Json = nlohmann::ordered_json;

// JSON has no infinity: it is written as null.
inline double read_size(const Json& json) {
  return json.is_null() ? kUnbounded : json.get<double>();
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
