#include "places/geonames.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "places/fields.h"
#include "places/kinds.h"

namespace tellurion {
namespace {

enum Column {
  kName = 1,
  kOtherNames = 3,
  kLat,
  kLon,
  kClass,
  kCode,
  kCountry,
  kAdmin1 = 10,
  kAdmin2,
  kPopulation = 14,
  kElevation,
  kColumns = 19
};

struct Kind {
  std::string_view code, name;
  double importance;
};
// Feature codes, then the classes that stand for all other codes.
constexpr std::array<Kind, 31> kKinds{{
    {"PCLI", "country", 1},    {"ADM1", "state", 0.8},      {"PPLX", "suburb", 0.35},
    {"MT", "peak", 0.4},       {"PK", "peak", 0.4},         {"HLL", "hill", 0.3},
    {"VLC", "volcano", 0.45},  {"PASS", "pass", 0.3},       {"VAL", "valley", 0.3},
    {"ISL", "island", 0.4},    {"CAPE", "cape", 0.3},       {"LK", "lake", 0.35},
    {"RSV", "reservoir", 0.3}, {"STM", "river", 0.25},      {"BAY", "bay", 0.3},
    {"GLCR", "glacier", 0.3},  {"FLLS", "waterfall", 0.25}, {"AIRP", "airport", 0.45},
    {"RSTN", "station", 0.3},  {"HSP", "hospital", 0.3},    {"HUT", "hut", 0.2},
    {"PRK", "park", 0.3},      {"A", "district", 0.4},      {"H", "water", 0.2},
    {"L", "area", 0.2},        {"P", "village", 0.4},       {"R", "road", 0.15},
    {"S", "site", 0.1},        {"T", "landform", 0.2},      {"U", "undersea", 0.1},
    {"V", "forest", 0.2},
}};

void rankSettlement(double people, bool capital, Place& place) {
  place.kind = people >= 100'000 || capital ? "city" : people >= 4000 ? "town" : "village";
  place.importance = importanceOfPopulation(people);
  if (capital) place.importance = std::max(place.importance + 0.05, kCapitalImportance);
}

}  // namespace

std::string RegionCodes::regionOf(std::string_view code) const {
  for (;; code = code.substr(0, code.rfind('.'))) {
    if (const auto found = regions.find(code); found != regions.end()) return found->second;
    if (code.find('.') == std::string_view::npos) return {};
  }
}

Result<RegionCodes> readRegionCodes(const std::filesystem::path& path) {
  const auto bytes = readFile(path);
  if (!bytes) return failure(bytes);
  RegionCodes codes;
  const std::string text(bytes->begin(), bytes->end());
  for (const std::string_view line : fieldsOf(text, '\n')) {
    const std::vector<std::string_view> fields = fieldsOf(line, '\t');
    if (fields.size() < 2) continue;
    const std::string around = codes.regionOf(fields[0]);
    const std::string region = std::string(fields[1]) + (around.empty() ? "" : ", ") + around;
    codes.regions.emplace(fields[0], region);
    if (fields.size() > 2) codes.aliases[region] = {fields.begin() + 2, fields.end()};
  }
  return codes;
}

std::optional<Place> placeInGeoNames(std::string_view line, const RegionCodes& codes) {
  const auto columns = fieldsOf(line, '\t');
  if (columns.size() < kColumns || columns[kName].empty()) return std::nullopt;
  const auto lat = numberIn(columns[kLat]), lon = numberIn(columns[kLon]);
  if (!lat || !lon || std::abs(*lat) > 90 || std::abs(*lon) > 180) return std::nullopt;

  const Kind* kind = std::ranges::find(kKinds, columns[kCode], &Kind::code);
  if (kind == kKinds.end()) kind = std::ranges::find(kKinds, columns[kClass], &Kind::code);
  Place place{.name = std::string(columns[kName]), .kind = "place", .position = latLon(*lat, *lon)};
  if (kind != kKinds.end()) {
    place.kind = kind->name;
    place.importance = kind->importance;
  }
  if (place.kind == "village") {
    rankSettlement(numberIn(columns[kPopulation]).value_or(0), columns[kCode] == "PPLC", place);
  } else if (place.kind == "peak" || place.kind == "volcano") {
    place.importance += std::clamp(numberIn(columns[kElevation]).value_or(0) / 40000, 0.0, 0.25);
  }
  if (place.kind != "country") {
    place.region = codes.regionOf(fmt::format("{}.{}.{}", columns[kCountry],
                                              place.kind == "state" ? "" : columns[kAdmin1],
                                              columns[kAdmin2]));
  }
  for (const std::string_view name : fieldsOf(columns[kOtherNames], ',')) {
    if (!name.empty() && name != place.name &&
        std::ranges::find(place.otherNames, name) == place.otherNames.end()) {
      place.otherNames.emplace_back(name);
    }
  }
  return place;
}

}  // namespace tellurion
