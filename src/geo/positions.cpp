#include "geo/positions.h"

#include <GeographicLib/DMS.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.h"
#include "geo/grid_references.h"

namespace tellurion {
namespace {

using GeographicLib::DMS;

constexpr std::string_view kHemispheres = "NSEWnsew";
constexpr auto kNone = std::string_view::npos;

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

struct Angle {
  double degrees;
  DMS::flag axis;
};

// GeographicLib 2.1 writes past an array if a colon ends anything after the minutes.
bool hasColonPastMinutes(std::string_view angle) {
  const std::size_t last = angle.rfind(':');
  if (last == kNone) return false;
  std::string_view before = angle.substr(0, last);
  constexpr std::string_view kNumber = "0123456789.";
  if (before.find_first_of("+-NSEWnsew") == 0) before.remove_prefix(1);
  before.remove_prefix(std::min(before.find_first_not_of(kNumber), before.size()));
  for (const std::string_view afterDegrees : {":", "°", "º", "d", "D"}) {
    if (!before.starts_with(afterDegrees)) continue;
    before.remove_prefix(afterDegrees.size());
    break;
  }
  return before.find_first_not_of(kNumber) != kNone;
}

std::optional<Angle> angleIn(std::string_view written) {
  std::string text(trimmed(written));
  std::replace(text.begin(), text.end(), ',', '.');
  if (const auto degrees = numberIn(text)) return Angle{*degrees, DMS::NONE};

  // GeographicLib takes no spaces, and would read "47-15-36" as a subtraction.
  std::string compact;
  bool gap = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool afterDigit = !compact.empty() && isDigit(compact.back());
    if (c == ' ' || (c == '-' && afterDigit && isDigit(text[i + 1]))) {
      gap = afterDigit;
      continue;
    }
    if (gap && isDigit(c)) compact += ':';
    gap = false;
    compact += c;
  }
  const std::size_t sign = compact.find_last_of("+-");
  if (sign != kNone && (sign > 0 || compact.find_first_of(kHemispheres) != kNone)) return {};
  if (hasColonPastMinutes(compact)) return {};
  // GeographicLib would refuse these too, but by throwing, and a table's cells are tried in
  // hundreds.
  if (compact.find_first_of("abcfghijklmopqrtuvxyzABCFGHIJKLMOPQRTUVXYZ") != kNone ||
      std::ranges::count(compact, '.') > 1)
    return {};
  try {
    Angle angle{};
    angle.degrees = DMS::Decode(compact, angle.axis);
    if (std::isfinite(angle.degrees)) return angle;
  } catch (const GeographicLib::GeographicErr&) {
    return std::nullopt;
  }
  return std::nullopt;
}

// Where the first angle ends and the second begins.
std::size_t boundaryIn(std::string_view text) {
  if (text.find(';') != kNone) return text.find(';');
  if (std::count(text.begin(), text.end(), ',') == 1) return text.find(',');
  const std::size_t letter = text.find_first_of(kHemispheres);
  if (letter == 0) return text.find_first_of(kHemispheres, 1);
  if (letter != kNone) return letter + 1;
  std::vector<std::size_t> gaps;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == ' ' && text[i - 1] != ' ') gaps.push_back(i);
  }
  return gaps.size() % 2 == 1 ? gaps[gaps.size() / 2] : kNone;
}

Result<LatLon> placeOf(Angle lat, Angle lon) {
  if (lat.axis == DMS::LONGITUDE || lon.axis == DMS::LATITUDE) std::swap(lat, lon);
  if (lat.axis == DMS::LONGITUDE || lon.axis == DMS::LATITUDE) {
    return fail(ErrorKind::kUsage, "A position needs one of N and S, and one of E and W.");
  }
  if (std::abs(lat.degrees) > 90) {
    return fail(ErrorKind::kUsage,
                "The latitude {} is past the pole. Positions are in degrees, latitude first.",
                lat.degrees);
  }
  if (lon.degrees < -360 || lon.degrees > 360) {
    return fail(ErrorKind::kUsage, "The longitude {} is not between -360 and 360.", lon.degrees);
  }
  return latLon(lat.degrees, std::remainder(lon.degrees, 360));
}

}  // namespace

Result<LatLon> parseLatLon(std::string_view latitude, std::string_view longitude) {
  const auto lat = angleIn(latitude);
  const auto lon = angleIn(longitude);
  if (lat && lon) return placeOf(*lat, *lon);
  return fail(ErrorKind::kUsage, "'{}' is not a {}.", lat ? longitude : latitude,
              lat ? "longitude" : "latitude");
}

Result<LatLon> parsePosition(std::string_view text) {
  text = trimmed(text);
  if (const auto place = parseGridReference(text)) return *place;
  if (const std::size_t boundary = boundaryIn(text); boundary < text.size()) {
    const auto first = angleIn(text.substr(0, boundary));
    const auto second =
        angleIn(text.substr(std::min(text.find_first_not_of(",; ", boundary), text.size())));
    if (first && second) return placeOf(*first, *second);
  }
  const bool isName = !text.empty() && std::none_of(text.begin(), text.end(), isDigit);
  return fail(ErrorKind::kUsage,
              "'{}' is not a position{}. Write latitude and longitude (47.26,11.36), "
              "degrees-minutes-seconds, MGRS, UTM, a British grid reference or a Maidenhead "
              "locator.",
              text, isName ? ", and place names are not looked up" : "");
}

}  // namespace tellurion
