#include "apps/cli/json.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace tellurion {
namespace {

// Adding zero turns -0 into 0.
std::string rounded(double value, double steps) {
  return nlohmann::json(std::round(value * steps) / steps + 0.0).dump();
}

}  // namespace

Json::Json(double value) : text_(rounded(value, 1e3)) {}

// File names need not be UTF-8.
Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json::Json(LatLon place)
    : Json(object({{"lat", precise(place.lat.degrees)}, {"lon", precise(place.lon.degrees)}})) {}

Json::Json(const Bounds& box)
    : Json(array({precise(box.west), precise(box.south), precise(box.east), precise(box.north)})) {}

Json Json::precise(double value) {
  Json json;
  json.text_ = rounded(value, 1e10);
  return json;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json;
  json.text_ = "{}";
  for (const auto& [name, value] : members) json.add(name, value);
  return json;
}

Json Json::array(std::initializer_list<Json> items) {
  Json json;
  json.text_ = "[]";
  for (const Json& item : items) json.append(item);
  return json;
}

void Json::add(std::string_view name, const Json& value) {
  insert(Json(name).text_ + ":" + value.text_);
}

void Json::append(const Json& item) {
  insert(item.text_);
}

void Json::insert(const std::string& text) {
  text_.insert(text_.size() - 1, text_.size() > 2 ? "," + text : text);
}

}  // namespace tellurion
