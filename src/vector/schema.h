// What the features of a tile stand for, in the OpenMapTiles and Protomaps schemas.
#pragma once

#include <optional>

#include "vector/mvt.h"

namespace tellurion {

// From the bottom of the map up.
enum class Theme : std::uint8_t {
  // Areas.
  kEarth,
  kFarmland,
  kResidential,
  kCommercial,
  kIndustrial,
  kAirfield,
  kInstitution,
  kGrass,
  kScrub,
  kRock,
  kPark,
  kWood,
  kWetland,
  kSand,
  kIce,
  kCemetery,
  kPitch,
  kWater,
  kPaved,
  kBuilding,
  // Lines.
  kReserve,
  kStream,
  kRiver,
  kFerry,
  kTaxiway,
  kRunway,
  kPath,
  kTrack,
  kService,
  kStreet,
  kTertiary,
  kSecondary,
  kPrimary,
  kTrunk,
  kMotorway,
  kTram,
  kRailway,
  kCableway,
  kRegionBorder,
  kCountryBorder,
};

enum class Deck : std::uint8_t { kTunnel, kGround, kBridge };

struct MapClass {
  Theme theme;
  Deck deck = Deck::kGround;
  bool lesser = false;  // A slip road, a siding, or a border that is disputed or at sea.

  auto operator<=>(const MapClass&) const = default;
};

// An OSM extract's tiles follow Protomaps, and have one more layer that holds the extract's box.
inline constexpr std::string_view kExtractLayer = "osm_extract";

// In tiles cut from a file: its features, unless it is an OSM extract, and points that only name
// something and are never drawn.
inline constexpr std::string_view kFeaturesLayer = "features";
inline constexpr std::string_view kNamesLayer = "feature_names";

// Whether a layer of this name is one of a street map's.
bool isStreetLayer(std::string_view name);

// Whether it is one that only places labels.
bool isLabelLayer(std::string_view name);

// Nothing if the tile has too little in it to tell, as in a desert or at sea.
std::optional<bool> isStreetMap(const VectorTile& tile);

// Whether a tag holds another name than the one in "name".
bool isNameKey(std::string_view key);

// What a line or an area of this kind is drawn as: "motorway", "rail"; "forest", "cemetery".
std::optional<Theme> wayTheme(std::string_view kind);
std::optional<Theme> landTheme(std::string_view kind);

// Classifies the features of one of a street map's layers.
class Classifier {
 public:
  Classifier(const VectorTile& tile, const VectorTile::Layer& layer);

  // Nothing for what is not drawn.
  std::optional<MapClass> classOf(const VectorTile::Feature& feature) const;

  enum class Role : std::uint8_t;

 private:
  std::optional<MapClass> wayOf(const VectorTile::Feature& feature) const;
  std::optional<MapClass> borderOf(const VectorTile::Feature& feature) const;
  std::optional<Theme> themeOf(const VectorTile::Feature& feature) const;
  std::string_view text(const VectorTile::Feature& feature, std::uint32_t key) const;
  bool isSet(const VectorTile::Feature& feature, std::uint32_t key) const;

  const VectorTile& tile_;
  const VectorTile::Layer& layer_;
  Role role_;
  std::uint32_t kind_, detail_, brunnel_, bridge_, tunnel_, link_, service_, adminLevel_, disputed_,
      maritime_;
};

}  // namespace tellurion
