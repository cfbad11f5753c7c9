// What the inspector shows of items, apart from the widgets that show it.
#pragma once

#include <span>

#include "engine/rings/ring_coverage.h"
#include "scene/scene.h"

namespace tellurion::viewer {

// What values are read against.
struct Circumstances {
  std::shared_ptr<const scene::Scene> scene;
  scene::Time time;
  std::function<std::string(LatLon)> positionText;
  scene::ItemPtr first;                     // Of the items that are shown.
  std::span<const RingCoverage> coverages;  // In the last frame.
};

using ItemChange = std::function<void(scene::Item&)>;

// Values pass as text: a flag is "1" or "0", a choice its name, a colour "#rrggbb" and a symbol
// its code.
struct Property {
  enum class Kind : std::uint8_t { kText, kFlag, kChoice, kColour, kSymbol, kFact };

  std::string section, label;
  std::string tip;
  std::string whenEmpty;  // What an empty field stands for.
  Kind kind = Kind::kText;
  std::vector<std::string> choices;
  bool forOneOnly = false;

  bool (*applies)(const Circumstances&, const scene::Item&) = nullptr;
  std::function<bool(const Circumstances&, const scene::Item&, const scene::Item&)> same;
  std::function<std::string(const Circumstances&, const scene::Item&)> text;
  // The change refers to the circumstances. A fact has none.
  std::function<Result<ItemChange>(const Circumstances&, const std::string&)> parse;
};

// In the order in which they are shown.
const std::vector<Property>& itemProperties();

// An attribute keeps its kind while what is typed is of that kind: a number stays a number.
Property attributeProperty(const std::string& key);

struct PropertyReading {
  bool applies = false;             // To every item.
  std::optional<std::string> text;  // Nothing where they differ.
};
// One for each property.
std::vector<PropertyReading> readingsOf(std::span<const Property> properties,
                                        const Circumstances& now,
                                        std::span<const scene::ItemPtr> items);

}  // namespace tellurion::viewer
