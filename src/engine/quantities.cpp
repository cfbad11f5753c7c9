#include "engine/quantities.h"

#include "astro/frames.h"
#include "base/text.h"
#include "io/length_units.h"

namespace tellurion {
namespace {

std::optional<double> metresIn(std::string_view text) {
  const std::size_t end = text.find_last_of("0123456789.") + 1;
  const std::string_view unit = trimmed(text.substr(end));
  const auto number = numberIn(text.substr(0, end));
  const auto scale = unit.empty()              ? 1.0
                     : lowerCase(unit) == "au" ? astro::kAuMetres
                                               : metresPerUnit(unit);
  if (!number || !scale || !std::isfinite(*number * *scale)) return std::nullopt;
  return *number * *scale;
}

}  // namespace

Result<double> parseUnit(std::string_view text) {
  if (const auto metres = metresPerUnit(trimmed(text))) return *metres;
  return fail(ErrorKind::kUsage, "'{}' is not a unit of height. Use m, ft, us-ft, dm, cm or mm.",
              text);
}

Result<double> parseLength(std::string_view text) {
  if (const auto metres = metresIn(text)) return *metres;
  return fail(ErrorKind::kUsage, "'{}' is not a length. Write 1500, 1.5km, 5000ft or 3nm.", text);
}

Result<StatedHeight> parseHeight(std::string_view text, Datum usual) {
  static constexpr std::pair<std::string_view, Datum> kSuffixes[] = {
      {"msl", Datum::kSeaLevel}, {"hae", Datum::kEllipsoid}, {"agl", Datum::kGround}};
  std::string length = lowerCase(trimmed(text));
  for (const auto& [suffix, datum] : kSuffixes) {
    if (!length.ends_with(suffix)) continue;
    length.resize(length.size() - suffix.size());
    usual = datum;
    break;
  }
  if (const auto metres = metresIn(length)) return StatedHeight{*metres, usual};
  return fail(ErrorKind::kUsage,
              "'{}' is not a height. Write a length, then msl, hae or agl if needed: 5000, 2agl, "
              "9000ftmsl.",
              text);
}

Result<Datum> parseGridDatum(std::string_view text) {
  const std::string name = lowerCase(text);
  if (name == "msl" || name == "egm96" || name == "geoid") return Datum::kSeaLevel;
  if (name == "hae" || name == "ellipsoid" || name == "wgs84") return Datum::kEllipsoid;
  return fail(ErrorKind::kUsage,
              "'{}' is not a datum. Use msl for sea level or hae for the WGS84 ellipsoid.", text);
}

}  // namespace tellurion
