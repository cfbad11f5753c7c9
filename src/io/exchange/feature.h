// What the formats have in common: a geometry with properties.
#pragma once

#include <cmath>
#include <deque>

#include "scene/paths.h"

namespace tellurion {

// Where a file gives no height, a position is on the ground.
struct Geometry {
  scene::Figure figure;
  std::vector<scene::Time> times;  // None, or one for each vertex of the lines in turn.

  void clearGeometry() {
    figure.points.clear();
    figure.lines.clear();
    figure.areas.clear();
    times.clear();
  }
  bool empty() const {
    return figure.points.empty() && figure.lines.empty() && figure.areas.empty();
  }
  bool isPoint() const {
    return figure.points.size() == 1 && figure.lines.empty() && figure.areas.empty();
  }
  bool isMixture() const {
    return int{!figure.points.empty()} + int{!figure.lines.empty()} + int{!figure.areas.empty()} >
           1;
  }
};

inline std::size_t countVertices(const std::vector<scene::Path>& lines) {
  std::size_t count = 0;
  for (const scene::Path& line : lines) count += line.size();
  return count;
}

// Whether every vertex has a height from sea level or the ellipsoid.
inline bool hasHeights(const scene::Figure& figure) {
  bool all = true;
  forEachVertex(figure,
                [&](const scene::Position& at) { all &= at.height.datum != Datum::kGround; });
  return all;
}

using PropertyKind = scene::Attributes::Kind;

inline bool isBlank(const scene::Attributes::Value& value) {
  return value.text.empty() || (value.kind == PropertyKind::kJson && value.text == "null");
}

// Between the names of groups and a layer, in the property "layer".
inline constexpr std::string_view kLayerSeparator = " / ";

// One is filled again for each feature of a file. Its properties only point to their text.
struct Feature : Geometry {
  std::vector<std::string_view> keys;
  std::vector<scene::Attributes::Value> values;

  void add(std::string_view key, std::string_view text, PropertyKind kind = PropertyKind::kText) {
    keys.push_back(key);
    values.push_back({text, kind});
  }
  // For text that would not otherwise last until clear().
  std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }

  void clear() {
    clearGeometry();
    keys.clear();
    values.clear();
    kept_.clear();
  }

 private:
  std::deque<std::string> kept_;
};

// Either end may be missing, and is then open. Nothing if both are, or they are the wrong way
// round.
inline std::optional<scene::Period> periodBetween(std::string_view from, std::string_view until) {
  if (from.empty() && until.empty()) return std::nullopt;
  const auto start = scene::timeIn(from);
  const auto end = scene::timeIn(until);
  const scene::Seconds forever(INFINITY);
  const scene::Period period{start.value_or(scene::Time(-forever)),
                             end.value_or(scene::Time(forever))};
  return (start || end) && period.start <= period.end ? std::optional(period) : std::nullopt;
}

// Of the picture that is its symbol. Empty if it has none.
inline std::string_view imageKeyOf(const scene::Item& item) {
  if (!item.symbol.starts_with(scene::kImageSymbol)) return {};
  return std::string_view(item.symbol).substr(scene::kImageSymbol.size());
}

// "name", or else "name_2" and so on, until it is not taken.
template <class IsTaken>
std::string freeKey(const std::string& key, IsTaken isTaken, std::size_t number = 2) {
  std::string free = key;
  while (isTaken(free)) free = key + '_' + std::to_string(number++);
  return free;
}

}  // namespace tellurion
