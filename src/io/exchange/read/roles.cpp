#include "io/exchange/read/roles.h"

#include <algorithm>
#include <map>

#include "io/exchange/feature.h"
#include "io/length_units.h"
#include "io/tables/cells.h"

namespace tellurion {
namespace {

enum class Measure { kNone, kLength, kAngle, kSpeed };

struct Meaning {
  Role role;
  std::vector<std::string_view>
      names;  // Their words joined, without a unit or a datum. Best first.
  Measure measure = Measure::kNone;
  bool stays = false;
};

const std::vector<Meaning>& meanings() {
  static const std::vector<Meaning> kMeanings{
      {Role::kName, {"name"}},
      {Role::kName,
       {"title", "label", "callsign", "nom", "nombre", "nome", "bezeichnung", "placename",
        "sitename", "stationname", "teamname", "waypoint", "team", "site", "station", "city",
        "ort"},
       Measure::kNone,
       true},
      {Role::kSymbol, {"symbol", "sidc", "markersymbol", "icon"}},
      {Role::kSymbol, {"sym"}, Measure::kNone, true},
      {Role::kLayer, {"layer"}},
      {Role::kRecipe, {"tellurion"}},
      {Role::kColour, {"color", "colour"}},
      {Role::kMarkerColour, {"markercolor", "markercolour"}},
      {Role::kMarkerSize, {"markersize"}},
      {Role::kStroke, {"stroke"}},
      {Role::kStrokeOpacity, {"strokeopacity"}},
      {Role::kStrokeWidth, {"strokewidth"}},
      {Role::kFill, {"fill"}},
      {Role::kFillOpacity, {"fillopacity"}},
      {Role::kRadius, {"radius", "outerradius"}, Measure::kLength},
      {Role::kInnerRadius, {"innerradius", "inner"}, Measure::kLength},
      {Role::kBearing, {"bearing", "azimuth"}, Measure::kAngle},
      {Role::kSweep, {"sweep", "beamwidth"}, Measure::kAngle},
      {Role::kCoverage, {"coverage"}},
      {Role::kSensorHeight, {"sensorheight"}, Measure::kLength},
      {Role::kTargetHeight, {"targetheight"}, Measure::kLength},
      {Role::kSpeed, {"speed"}, Measure::kSpeed},
      {Role::kCourse, {"course"}, Measure::kAngle},
      {Role::kModel, {"model"}},
      {Role::kHeading, {"heading"}, Measure::kAngle},
      {Role::kPitch, {"pitch"}, Measure::kAngle},
      {Role::kRoll, {"roll"}, Measure::kAngle},
      {Role::kScale, {"scale"}},
      {Role::kHeight,
       {"altitude", "alt", "height", "", "elevation", "elev", "ele", "z"},
       Measure::kLength,
       true}};
  return kMeanings;
}

std::optional<double> unitOf(Measure measure, const std::string& unit) {
  constexpr double kKnot = 1852 / 3600.0;
  static const std::map<std::string, double> kSpeeds{
      {"mps", 1},    {"ms", 1},     {"kmh", 1 / 3.6}, {"kph", 1 / 3.6}, {"mph", 0.44704},
      {"kn", kKnot}, {"kt", kKnot}, {"kts", kKnot},   {"knots", kKnot}};
  if (measure == Measure::kSpeed) {
    return kSpeeds.contains(unit) ? std::optional(kSpeeds.at(unit)) : std::nullopt;
  }
  if (unit.empty() || (measure == Measure::kAngle && (unit == "deg" || unit == "degrees")))
    return 1;
  return measure == Measure::kLength ? metresPerUnit(unit) : std::nullopt;
}

std::optional<Datum> takeDatum(std::vector<std::string>& words) {
  static const std::map<std::string, Datum> kDatums{{"msl", Datum::kSeaLevel},
                                                    {"amsl", Datum::kSeaLevel},
                                                    {"asl", Datum::kSeaLevel},
                                                    {"hae", Datum::kEllipsoid},
                                                    {"agl", Datum::kGround}};
  const auto word =
      std::ranges::find_if(words, [](const auto& one) { return kDatums.contains(one); });
  if (word == words.end()) return std::nullopt;
  const Datum datum = kDatums.at(*word);
  words.erase(word);
  return datum;
}

struct Match {
  Role role;
  int rank;
  RoleColumn column;
};

std::optional<Match> matchOf(std::string_view key, std::size_t index) {
  std::vector<std::string> words = wordsOf(key);
  const std::optional<Datum> datum = takeDatum(words);
  std::string joined;
  for (const std::string& word : words) joined += word;
  const bool numbered = key.find_first_of("0123456789") != std::string_view::npos;
  const bool ours = key == "elevation_m" || key == "height_agl_m";
  int rank = 0;
  for (const Meaning& meaning : meanings()) {
    const bool isMast = meaning.role == Role::kSensorHeight || meaning.role == Role::kTargetHeight;
    if (datum && meaning.role != Role::kHeight && !(isMast && datum == Datum::kGround)) continue;
    if (numbered && meaning.role != Role::kName && meaning.role != Role::kRecipe) continue;
    for (const std::string_view name : meaning.names) {
      ++rank;
      // A mere height may be a mast's or a mountain's.
      if (!joined.starts_with(name) || (!datum && (name.empty() || name == "height"))) continue;
      const auto unit = unitOf(meaning.measure, joined.substr(name.size()));
      if (!unit) continue;
      return Match{meaning.role,
                   ours ? 0 : rank,
                   {.index = index,
                    .unit = *unit,
                    .stays = (meaning.stays && !ours) || (numbered && meaning.role == Role::kName),
                    .datum = datum.value_or(Datum::kSeaLevel),
                    .aloft = name.starts_with("alt") || (datum && !name.starts_with("ele"))}};
    }
  }
  return std::nullopt;
}

}  // namespace

Roles::Roles(std::span<const std::string_view> keysAsGiven) {
  std::map<std::string, std::size_t> uses;
  std::vector<Match> matches;
  for (const std::string_view key : keysAsGiven) {
    if (const auto match = matchOf(key, keys.size())) matches.push_back(*match);
    const std::string wanted =
        key.empty() ? "column " + std::to_string(keys.size() + 1) : std::string(key);
    const std::size_t earlier = uses.contains(wanted) ? uses[wanted]++ : 0;
    keys.push_back(freeKey(
        wanted, [&](const std::string& one) { return uses.contains(one); }, earlier + 1));
    uses.emplace(keys.back(), 1);
  }
  std::ranges::stable_sort(
      matches, {}, [](const Match& match) { return std::pair(match.column.stays, match.rank); });
  for (const Match& match : matches)
    columns_[static_cast<std::size_t>(match.role)].push_back(match.column);
}

}  // namespace tellurion
