#include "vector/schema.h"

#include <algorithm>

namespace tellurion {

enum class Classifier::Role : std::uint8_t {
  kExtract,
  kLand,
  kReserves,
  kWater,
  kWays,
  kBuildings,
  kBorders,
  kEarth,
  kLabels,
};

namespace {

using Role = Classifier::Role;
using enum Theme;

// Maps each of some words, between spaces, to a meaning.
template <class Meaning>
class Vocabulary {
 public:
  Vocabulary(std::initializer_list<std::pair<Meaning, std::string_view>> entries) {
    for (const auto& [meaning, words] : entries) {
      for (std::size_t first = 0, end = 0; first < words.size(); first = end + 1) {
        end = std::min(words.find(' ', first), words.size());
        meanings_.emplace(words.substr(first, end - first), meaning);
      }
    }
  }

  std::optional<Meaning> operator[](std::string_view word) const {
    const auto found = meanings_.find(word);
    return found == meanings_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::unordered_map<std::string_view, Meaning> meanings_;
};

std::optional<Role> roleOf(std::string_view layer) {
  static const Vocabulary<Role> kRoles{
      {Role::kExtract, kExtractLayer},
      {Role::kLand, "landcover landuse natural"},
      {Role::kReserves, "park"},
      {Role::kWater, "water waterway physical_line"},
      {Role::kWays, "transportation aeroway roads transit"},
      {Role::kBuildings, "building buildings"},
      {Role::kBorders, "boundary boundaries"},
      {Role::kEarth, "earth"},
      {Role::kLabels, kNamesLayer},
      {Role::kLabels,
       "place places poi pois housenumber mountain_peak physical_point water_name "
       "transportation_name aerodrome_label"}};
  return kRoles[layer];
}

// The first of `names` that the layer has.
std::uint32_t anyKey(const VectorTile::Layer& layer,
                     std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const std::uint32_t key = layer.keyNamed(name); key < layer.keys.size()) return key;
  }
  return static_cast<std::uint32_t>(layer.keys.size());
}

}  // namespace

bool isStreetLayer(std::string_view name) {
  return roleOf(name).has_value();
}

bool isLabelLayer(std::string_view name) {
  return roleOf(name) == Role::kLabels;
}

// Users' own layers are called "roads" and "water" too, so it takes two with a schema's keys.
std::optional<bool> isStreetMap(const VectorTile& tile) {
  int signs = 0;
  bool strangers = false;
  for (const VectorTile::Layer& layer : tile.layers) {
    const std::optional<Role> role = roleOf(layer.name);
    if (role == Role::kExtract) return true;
    if (layer.name == kNamesLayer) continue;
    strangers |= !role;
    const std::uint32_t key = anyKey(layer, {"class", "kind", "pmap:kind", "admin_level"});
    if (role == Role::kEarth || (role && key < layer.keys.size())) ++signs;
  }
  if (signs >= 2) return true;
  return strangers ? std::optional(false) : std::nullopt;
}

bool isNameKey(std::string_view key) {
  return key.starts_with("name:") || key.starts_with("name_") || key == "alt_name" ||
         key == "int_name" || key == "old_name" || key == "official_name" || key == "short_name";
}

std::optional<Theme> wayTheme(std::string_view kind) {
  static const Vocabulary<Theme> kThemes{
      {kMotorway, "motorway motorway_link highway"},
      {kTrunk, "trunk trunk_link"},
      {kPrimary, "primary primary_link major_road"},
      {kSecondary, "secondary secondary_link medium_road"},
      {kTertiary, "tertiary tertiary_link"},
      {kStreet, "minor minor_road residential unclassified living_street road"},
      {kService, "service pedestrian busway bus_guideway raceway pier"},
      {kTrack, "track"},
      {kPath, "path footway cycleway bridleway steps"},
      {kRailway, "rail narrow_gauge preserved"},
      {kTram, "transit tram light_rail subway monorail funicular"},
      {kCableway, "aerialway cable_car"},
      {kFerry, "ferry"},
      {kRunway, "runway"},
      {kTaxiway, "taxiway"}};
  return kThemes[kind];
}

std::optional<Theme> landTheme(std::string_view kind) {
  static const Vocabulary<Theme> kThemes{
      {kFarmland, "farmland farm farmyard orchard vineyard plant_nursery"},
      {kResidential, "residential suburb quarter neighbourhood urban_area"},
      {kCommercial, "commercial retail"},
      {kIndustrial, "industrial railway garages bus_station construction landfill parking"},
      {kAirfield, "aerodrome airfield"},
      {kInstitution, "school college university kindergarten hospital library"},
      {kGrass, "grass grassland meadow fell tundra allotments"},
      {kScrub, "scrub heath"},
      {kRock, "rock bare_rock scree shingle quarry barren"},
      {kPark,
       "park garden village_green recreation_ground golf_course dog_park zoo theme_park camp_site "
       "stadium"},
      {kWood, "wood forest"},
      {kWetland, "wetland"},
      {kSand, "sand beach dune"},
      {kIce, "ice glacier ice_shelf"},
      {kCemetery, "cemetery grave_yard"},
      {kPitch, "pitch playground track"},
      {kPaved, "pedestrian footway pier platform dam apron helipad runway taxiway"},
      {kReserve, "national_park nature_reserve protected_area"}};
  return kThemes[kind];
}

Classifier::Classifier(const VectorTile& tile, const VectorTile::Layer& layer)
    : tile_(tile),
      layer_(layer),
      role_(roleOf(layer.name).value_or(Role::kLabels)),
      kind_(anyKey(layer, {"kind", "pmap:kind", "class"})),
      detail_(anyKey(layer, {"kind_detail", "pmap:kind_detail", "subclass"})),
      brunnel_(layer.keyNamed("brunnel")),
      bridge_(anyKey(layer, {"is_bridge", "bridge"})),
      tunnel_(anyKey(layer, {"is_tunnel", "tunnel"})),
      link_(anyKey(layer, {"is_link", "pmap:link", "ramp"})),
      service_(layer.keyNamed("service")),
      adminLevel_(anyKey(layer, {"admin_level", "pmap:min_admin_level"})),
      disputed_(layer.keyNamed("disputed")),
      maritime_(layer.keyNamed("maritime")) {}

std::optional<MapClass> Classifier::classOf(const VectorTile::Feature& feature) const {
  if (feature.shape == Shape::kPoints) return std::nullopt;
  if (role_ == Role::kBorders) return borderOf(feature);
  if (feature.shape == Shape::kLines) return wayOf(feature);
  const std::optional<Theme> theme = themeOf(feature);
  return theme ? std::optional(MapClass{*theme}) : std::nullopt;
}

std::optional<Theme> Classifier::themeOf(const VectorTile::Feature& feature) const {
  const std::string_view kind = text(feature, kind_);
  switch (role_) {
    case Role::kEarth:
      return kEarth;
    case Role::kReserves:
      return kReserve;
    case Role::kBuildings:
      return kind == "building_part" ? std::nullopt : std::optional(kBuilding);
    case Role::kWater:
      if (isSet(feature, tunnel_) || text(feature, brunnel_) == "tunnel") return std::nullopt;
      return kind == "playa" ? kSand : kWater;
    case Role::kWays:
      return kind == "aerodrome" ? kAirfield : kPaved;
    case Role::kLand: {
      const std::optional<Theme> exact = landTheme(text(feature, detail_));
      return exact ? exact : landTheme(kind);
    }
    default:
      return std::nullopt;
  }
}

std::optional<MapClass> Classifier::wayOf(const VectorTile::Feature& feature) const {
  const std::string_view kind = text(feature, kind_), detail = text(feature, detail_);
  const std::string_view brunnel = text(feature, brunnel_);
  Deck deck = Deck::kGround;
  if (brunnel == "bridge" || isSet(feature, bridge_)) deck = Deck::kBridge;
  if (brunnel == "tunnel" || isSet(feature, tunnel_)) deck = Deck::kTunnel;
  if (role_ == Role::kWater) {
    if (deck == Deck::kTunnel) return std::nullopt;
    const auto isWide = [](std::string_view word) { return word == "river" || word == "canal"; };
    return MapClass{isWide(kind) || isWide(detail) ? kRiver : kStream};
  }
  if (role_ != Role::kWays) return std::nullopt;
  if (detail == "disused" || detail == "abandoned" || detail == "corridor") return std::nullopt;
  std::optional<Theme> theme = wayTheme(detail);
  if (!theme) theme = wayTheme(kind);
  if (!theme) return std::nullopt;
  const bool onRails = theme == kRailway || theme == kTram;
  const bool isMain = theme >= kTertiary && theme <= kMotorway;
  return MapClass{*theme, deck,
                  onRails ? isSet(feature, service_)
                          : isMain && (isSet(feature, link_) || detail.ends_with("_link"))};
}

std::optional<MapClass> Classifier::borderOf(const VectorTile::Feature& feature) const {
  if (feature.shape != Shape::kLines) return std::nullopt;
  const std::string_view kind = text(feature, kind_);
  const double level = tile_.valueOf(layer_, feature, adminLevel_).number.value_or(0);
  const bool lesser = isSet(feature, disputed_) || isSet(feature, maritime_);
  if (kind == "country" || level == 2) return MapClass{kCountryBorder, Deck::kGround, lesser};
  if (kind == "region" || level == 3 || level == 4) return MapClass{kRegionBorder};
  return std::nullopt;
}

std::string_view Classifier::text(const VectorTile::Feature& feature, std::uint32_t key) const {
  return tile_.valueOf(layer_, feature, key).text;
}

bool Classifier::isSet(const VectorTile::Feature& feature, std::uint32_t key) const {
  const auto [word, number] = tile_.valueOf(layer_, feature, key);
  return number.value_or(0) != 0 || (!word.empty() && word != "no" && word != "false");
}

}  // namespace tellurion
