// What no standard property says of an item travels in one of our own, as a JSON object. From it
// the import makes a corridor of a corridor's outline again.
#pragma once

#include "io/exchange/feature.h"

namespace tellurion {

inline constexpr std::string_view kRecipeKey = "tellurion";

// Marks a feature that only labels a part of another, for programs that know no such parts.
inline constexpr std::string_view kLabelRecipe = R"({"part":true})";

// In a KMZ, pictures of symbols. The import draws them from their codes again.
inline constexpr std::string_view kSymbolFolder = "tellurion-symbols/";

struct RecipeNeeds {
  const scene::Figure* source =
      nullptr;                 // What the outline was made from, if that is another thing.
  bool measuredTimes = false;  // The format holds times as measures.
  bool stated = false;         // The format has its own words for when and how it shows.
};

// Empty if the item needs none. `outline` is as it is written.
std::string recipeOf(const scene::Item& item, const Geometry& outline, const RecipeNeeds& needs,
                     scene::Time epoch);

struct Recipe {
  bool isLabel = false, measuredTimes = false;
  std::optional<scene::Figure> source;  // Unless another program has changed the outline.
  std::optional<bool> clamped;
  std::optional<scene::Time> since;
  std::optional<scene::Seconds> trail;
  scene::Ring ring;
  scene::Sensor sensor;    // For the ring, if a property says that it shows its coverage.
  scene::Drawing drawing;  // Without its figure.
};

// Sets the item's looks. Nothing if the text is not a JSON object.
std::optional<Recipe> readRecipe(std::string_view text, const Geometry& outline, scene::Item& item);

}  // namespace tellurion
