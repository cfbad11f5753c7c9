// A result's legend as it is shown, and as a ground image carries it in its attributes.
#pragma once

#include "engine/drawn/shapes.h"
#include "scene/attributes.h"

namespace tellurion {

// The attribute in which it credits the ground that it was made from.
inline constexpr std::string_view kCreditAttribute = "credit";

// The name of the ring that shows how far a site looked.
inline constexpr std::string_view kLimitName = "Limit of the analysis";

struct ResultKey {
  struct Entry {
    Rgba colour;
    std::string label;
    bool hatched = false;
    bool operator==(const Entry&) const = default;
  };

  std::string title;
  std::vector<Entry> entries;

  // No entries if it carries none.
  static ResultKey in(const scene::Attributes& attributes);
  void addTo(scene::Attributes& attributes) const;

  bool operator==(const ResultKey&) const = default;
};

Drawing swatchOf(const ResultKey::Entry& entry, const Panel& panel);

}  // namespace tellurion
