// The table of items: searching, filtering and sorting.
#pragma once

#include "assets/symbols.h"
#include "scene/scene.h"

namespace tellurion::scene {

// "Infantry", "Range ring", "Corridor".
std::string typeOf(const Item& item);

struct Column {
  enum class Kind : std::uint8_t { kName, kType, kAffiliation, kLayer, kAttribute };
  Kind kind = Kind::kName;
  std::string attribute;
  bool operator==(const Column&) const = default;
};

// Case and accents never count.
struct Query {
  // Every word occurs in some column. A word such as type:ring, status=open, speed>12 or
  // "call sign":alpha tests one column: name, type, affiliation, layer or an attribute. The signs
  // are : for "contains", and = != < <= > >=, which compare numbers as numbers.
  std::string text;
  std::optional<std::string> type;
  std::optional<Affiliation> affiliation;
  Id layer;  // With its children.

  // "Team 2" comes before "Team 10", and empty cells last. By default, the order of drawing.
  std::optional<Column> sortBy;
  bool descending = false;
};

// It points into the scene.
struct Row {
  const Item* item;
  const Layer* layer;
};

std::vector<Row> findRows(const Scene& scene, const Query& query);

std::string cellText(const Row& row, const Column& column);

// What there is to choose from.
std::vector<std::string> attributeKeysOf(const Scene& scene);  // As they are first met.
std::vector<std::string> typesOf(const Scene& scene);          // Sorted.

}  // namespace tellurion::scene
