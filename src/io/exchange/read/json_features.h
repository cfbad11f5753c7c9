// What the readers of GeoJSON and CZML share.
#pragma once

#include "io/exchange/json_values.h"
#include "io/exchange/read/importer.h"

namespace tellurion {

inline void addProperty(std::string_view key, const JsonValue& value, Feature& feature) {
  if (value.is_string()) {
    feature.add(key, textOf(value));
    return;
  }
  const simdjson::dom::element element = value.value_unsafe();
  using Type = simdjson::dom::element_type;
  // simdjson's own printing of numbers is slow.
  std::string json = element.type() == Type::INT64    ? std::to_string(*as<std::int64_t>(value))
                     : element.type() == Type::DOUBLE ? fmt::format("{}", *as<double>(value))
                                                      : simdjson::minify(element);
  feature.add(key, feature.keep(std::move(json)), PropertyKind::kJson);
}

// For Importer::line. The elements are located only if one of them is asked about.
struct LineOfElement {
  int operator()() {
    if (offsets.empty()) offsets = offsetsOfElements(text, pointer);
    return index < offsets.size() ? importer.lineOf(text, offsets[index]) : 0;
  }

  Importer& importer;
  std::string_view text, pointer;
  const std::size_t& index;
  std::vector<std::size_t> offsets = {};
};

}  // namespace tellurion
