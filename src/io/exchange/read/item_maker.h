#pragma once

#include "io/exchange/read/model_links.h"
#include "io/exchange/read/properties.h"
#include "io/exchange/recipe.h"
#include "io/tables/cells.h"

namespace tellurion {

inline constexpr double kWidestStroke = 64;

// How a format's features are to be understood.
struct Conventions {
  bool straightInDegrees = false;  // Its edges are not geodesics.
  bool measures = false;           // What it gives as times are measures, which may mean anything.
  DecimalMark mark = DecimalMark::kPoint;
};

// What a format says of a feature in its own words, rather than in properties.
struct Draft {
  scene::Item item;
  scene::Drawing drawing;        // Without its figure.
  std::optional<LatLon> centre;  // Where a table has both a ring's outline and its centre.
  std::optional<scene::Seconds> trail;
};

struct MadeItem {
  scene::Item item;
  std::string_view layer;  // As the feature names it.
};

// Makes an entity, a track, a ring or a drawing of each feature.
class ItemMaker {
 public:
  // `note` hears of values that make no sense, which stay attributes.
  ItemMaker(const std::filesystem::path& file, std::function<void(const std::string&)> note)
      : models(file, note), note_(std::move(note)) {}

  // Takes the feature's geometry. Nothing if it only labels a part of another.
  std::optional<MadeItem> make(Feature& feature, Draft&& draft);

  Conventions conventions;
  ModelLinks models;

 private:
  std::optional<Recipe> takeRecipe(const Feature& feature, scene::Item& item);
  std::optional<double> number(std::string_view text, const RoleColumn& column,
                               bool isLength) const;
  std::optional<double> takeNumber(Role role, double least, double most);
  void takeSymbol(scene::Item& item);
  void takeStyle(scene::Item& item, bool isMarker);
  void takeHeight(scene::Item& item);
  std::optional<scene::Sensor> takeSensor(scene::Sensor sensor);
  void takeRing(scene::Item& item, const std::optional<Recipe>& recipe);
  void takeMotion(scene::Item& item, std::optional<scene::Time> since);
  void takeModel(scene::Item& item);
  void takeGeometry(Feature& feature, Draft& draft, std::optional<Recipe>& recipe);

  std::function<void(const std::string&)> note_;
  Properties properties_;
  std::unordered_map<std::string, std::string> symbols_;  // Codes, by what a file says.
};

}  // namespace tellurion
