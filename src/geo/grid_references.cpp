#include "geo/grid_references.h"

#include <GeographicLib/MGRS.hpp>
#include <GeographicLib/OSGB.hpp>
#include <GeographicLib/UTMUPS.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <sstream>

#include "base/text.h"
#include "geo/map_grids.h"

namespace tellurion {
namespace {

using GeographicLib::OSGB;
using GeographicLib::UTMUPS;

// "32tpt785" has the shape "9a9": its runs of digits and of letters.
struct Runs {
  explicit Runs(std::string_view text) {
    for (const char c : text) {
      const char type = c >= '0' && c <= '9' ? '9' : c >= 'a' && c <= 'z' ? 'a' : '?';
      if (!shape.ends_with(type)) {
        shape += type;
        lengths.push_back(0);
      }
      ++lengths.back();
    }
  }

  std::string shape;
  std::vector<int> lengths;
};

// Throws if the numbers lie far outside the zone.
LatLon withinZone(int zone, bool north, double easting, double northing) {
  LatLon place;
  UTMUPS::Reverse(zone, north, easting, northing, place.lat.degrees, place.lon.degrees);
  return place;
}

LatLon fromMgrs(const std::string& reference) {
  int zone = 0;
  int precision = 0;
  bool north = false;
  glm::dvec2 metres{};
  GeographicLib::MGRS::Reverse(reference, zone, north, metres.x, metres.y, precision);
  return withinZone(zone, north, metres.x, metres.y);
}

LatLon fromBritishReference(const std::string& reference) {
  int precision = 0;
  GridPoint point;
  OSGB::GridReference(reference, point.easting, point.northing, precision);
  return fromBritishGrid(point);
}

// Pairs that divide longitude and latitude by 18, then by 10 and 24 in turn.
std::optional<LatLon> fromMaidenhead(std::string_view locator) {
  if (locator.size() < 4 || locator.size() > 12 || locator.size() % 2 != 0) return std::nullopt;
  glm::dvec2 corner(-180, -90);
  glm::dvec2 size(360, 180);
  for (std::size_t i = 0; i < locator.size(); ++i) {
    const bool digit = i / 2 % 2 == 1;
    const int parts = digit ? 10 : i < 2 ? 18 : 24;
    const int part = locator[i] - (digit ? '0' : 'a');
    if (part < 0 || part >= parts) return std::nullopt;
    const int axis = static_cast<int>(i % 2);
    size[axis] /= parts;
    corner[axis] += part * size[axis];
  }
  return latLon(corner.y + size.y / 2, corner.x + size.x / 2);
}

bool isBritishSquare(std::string_view letters) {
  constexpr std::string_view kWithLand =
      " ho hp ht hu hw hx hy hz mc na nb nc nd nf ng nh nj nk nl nm nn no nr ";
  return kWithLand.find(fmt::format(" {} ", letters)) != std::string_view::npos;
}

struct UtmText {
  int zone;
  std::string letters;  // A latitude band or a hemisphere.
  double easting, northing;
};

std::optional<UtmText> utmIn(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  if (text.starts_with("ups ")) std::ranges::copy(std::string_view("  0"), text.begin());
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  UtmText utm{};
  std::string easting;
  std::string northing;
  std::string extra;
  if (!(words >> utm.zone >> utm.letters >> easting >> northing) || words >> extra) return {};
  const auto metres = [](std::string_view word, std::string_view suffix) {
    return numberIn(word.substr(0, word.find_last_not_of(suffix) + 1)).value_or(-1);
  };
  utm.easting = metres(easting, "me");
  utm.northing = metres(northing, "mn");
  const bool lettered =
      Runs(utm.letters).shape == "a" &&
      (utm.letters.size() == 1 || utm.letters == "north" || utm.letters == "south");
  if (!lettered || utm.easting < 1000 || utm.northing < 0) return std::nullopt;
  return utm;
}

Result<LatLon> placeOf(const UtmText& utm, std::string_view text) {
  const auto at = [&](bool north) {
    return withinZone(utm.zone, north, utm.easting, utm.northing);
  };
  const bool polar = utm.zone == 0 && utm.letters.size() > 1;
  if (!polar && (utm.zone < 1 || utm.zone > 60)) {
    return fail(ErrorKind::kUsage, "'{}': UTM zones run from 1 to 60.", text);
  }
  if (utm.letters == "n" || utm.letters == "north") return at(true);
  if (utm.letters == "south") return at(false);

  const std::size_t band = std::string_view("cdefghjklmnpqrstuvwx").find(utm.letters);
  const auto isInBand = [&](LatLon place) {
    const double above = place.lat.degrees + 80 - 8 * static_cast<double>(band);
    return above > -0.1 && above < (utm.letters == "x" ? 12.1 : 8.1);
  };
  if (utm.letters == "s") {
    if (utm.northing > 5e6 || !isInBand(at(true))) return at(false);
    return fail(ErrorKind::kUsage,
                "'{}': S may be the southern hemisphere or the northern band S. Write {}north or "
                "{}south.",
                text, utm.zone, utm.zone);
  }
  if (const LatLon place = at(utm.letters > "m"); isInBand(place)) return place;
  return fail(ErrorKind::kUsage, "'{}': that northing is not in that latitude band.", text);
}

}  // namespace

std::optional<Result<LatLon>> parseGridReference(std::string_view text) {
  std::string compact = lowerCase(text);
  const std::optional<UtmText> utm = utmIn(compact);
  std::erase(compact, ' ');
  const auto [shape, lengths] = Runs(compact);
  try {
    if (utm) return placeOf(*utm, text);
    const bool zoned = (shape == "9a9" || shape == "9a") && lengths[0] <= 2 && lengths[1] == 3;
    const bool polar = shape == "a9" && lengths[0] == 3;
    if (zoned || polar) return fromMgrs(compact);
    if (const auto place = fromMaidenhead(compact)) {
      if (compact.size() > 4 || !isBritishSquare(compact.substr(0, 2))) return *place;
      return fail(ErrorKind::kUsage,
                  "'{}' is both a Maidenhead locator and a British grid square. Give more letters "
                  "or digits.",
                  text);
    }
    if (shape == "a9" && lengths[0] == 2 &&
        std::string_view("hjmnost").find(compact[0]) != std::string_view::npos) {
      return fromBritishReference(compact);
    }
  } catch (const GeographicLib::GeographicErr& error) {
    return fail(ErrorKind::kUsage, "'{}' is not a valid grid reference: {}.", text, error.what());
  }
  return std::nullopt;
}

}  // namespace tellurion
