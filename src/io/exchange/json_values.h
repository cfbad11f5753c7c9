// Parsed JSON, where what is missing is ordinary.
#pragma once

#include <simdjson.h>

#include <optional>

#include "base/result.h"

namespace tellurion {

using JsonValue = simdjson::simdjson_result<simdjson::dom::element>;

template <class Type>
std::optional<Type> as(const JsonValue& value) {
  Type typed{};
  if (value.get(typed) == simdjson::SUCCESS) return typed;
  return std::nullopt;
}

inline JsonValue valueOfElement(simdjson::dom::element element) {
  return {simdjson::dom::element(element)};
}

inline std::string_view textOf(const JsonValue& value) {
  return as<std::string_view>(value).value_or("");
}

// Passes over anything but an array.
template <class Visit>
void forEachIn(const JsonValue& value, Visit visit) {
  if (const auto array = as<simdjson::dom::array>(value)) {
    for (simdjson::dom::element element : *array) visit(valueOfElement(element));
  }
}

// The value lasts as long as the parser. Errors name the file and the line.
[[nodiscard]] Result<JsonValue> parseJson(simdjson::dom::parser& parser, std::string_view text,
                                          const std::string& file);

// Where the elements of an array start in valid JSON. `pointer` names it, by RFC 6901.
std::vector<std::size_t> offsetsOfElements(std::string_view text, std::string_view pointer);

}  // namespace tellurion
