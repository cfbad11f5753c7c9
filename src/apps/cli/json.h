// JSON for output. It keeps the JSON library, which is slow to compile, out of the commands.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "geo/bounds.h"

namespace tellurion {

class Json {
 public:
  Json() = default;    // null
  Json(double value);  // To three decimals.
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(LatLon place);       // An object, with lat and lon.
  Json(const Bounds& box);  // West, south, east, north.

  static Json precise(double value);  // To ten decimals: in degrees, a hundredth of a millimetre.
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
  static Json array(std::initializer_list<Json> items = {});

  template <class Items, class Convert>
  static Json arrayOf(const Items& items, Convert convert) {
    Json json = array();
    for (const auto& item : items) json.append(convert(item));
    return json;
  }

  void add(std::string_view name, const Json& value);  // To an object.
  void append(const Json& item);                       // To an array.

  const std::string& text() const { return text_; }

 private:
  void insert(const std::string& text);

  std::string text_ = "null";
};

}  // namespace tellurion
