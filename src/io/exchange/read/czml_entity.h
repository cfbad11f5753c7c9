#pragma once

#include <algorithm>
#include <cmath>

#include "io/exchange/colours.h"
#include "io/exchange/json_values.h"

namespace tellurion {

// The packets with one id. Later ones add to earlier ones, and outrank them.
struct CzmlEntity {
  // `part` is one of a graphic's properties, or empty for the whole.
  JsonValue find(std::string_view name, std::string_view part = {}) const {
    for (std::size_t i = packets.size(); i-- > 0;) {
      JsonValue value = packets[i][name];
      if (!part.empty()) value = (value.is_array() ? value.at(0) : value)[part];
      if (value.error() == simdjson::SUCCESS) return value;
    }
    return simdjson::NO_SUCH_FIELD;
  }

  bool has(std::string_view name) const { return find(name).error() == simdjson::SUCCESS; }

  std::size_t index = 0;  // Of its first packet.
  std::vector<JsonValue> packets;
};

// A value may be bare, or wrapped under the name of its type, or one of several intervals. Of what
// changes with time, this is the first.
inline JsonValue czmlValue(JsonValue value, std::string_view type) {
  if (value.at(0).is_object()) value = value.at(0);
  return value.is_object() ? value[type] : value;
}

// Of samples, the greatest.
inline std::optional<double> czmlNumber(const JsonValue& value) {
  const JsonValue numbers = czmlValue(value, "number");
  std::optional<double> greatest = as<double>(numbers);
  bool isTime = false;
  forEachIn(numbers, [&](const JsonValue& number) {
    isTime = !isTime;
    if (!isTime) greatest = std::max(greatest, as<double>(number));
  });
  return greatest;
}

inline std::optional<Rgba> czmlColour(const JsonValue& value) {
  for (const auto& [type, scale] : {std::pair("rgba", 1), std::pair("rgbaf", 255)}) {
    const JsonValue numbers = czmlValue(value, type);
    const std::size_t first = numbers.at(4).is_number() ? 1 : 0;
    if (!numbers.at(3).is_number()) continue;
    const auto part = [&numbers, first, by = scale](std::size_t i) {
      return static_cast<std::uint8_t>(
          std::lround(std::clamp(as<double>(numbers.at(first + i)).value_or(0) * by, 0.0, 255.0)));
    };
    return Rgba{part(0), part(1), part(2), part(3)};
  }
  return std::nullopt;
}

}  // namespace tellurion
