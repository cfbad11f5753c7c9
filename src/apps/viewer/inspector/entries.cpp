#include "apps/viewer/inspector/entries.h"

#include <QColor>

#include <span>

#include "base/text.h"
#include "engine/quantities.h"

namespace tellurion::viewer {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

std::optional<double> amountIn(std::string_view text, std::span<const Unit> units) {
  const std::size_t end = text.find_last_of("0123456789.") + 1;
  const auto number = numberIn(text.substr(0, end));
  const std::string name = lowerCase(trimmed(text.substr(end)));
  if (!number || name.empty()) return number;
  for (const Unit& unit : units) {
    if (unit.name == name) return *number * unit.size;
  }
  return std::nullopt;
}

}  // namespace

std::string decimalText(double number, int decimals) {
  std::string text = fmt::format("{:.{}f}", number, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string metresText(double metres) {
  return metres < 10000 ? decimalText(metres, 1) + " m" : decimalText(metres / 1000, 3) + " km";
}

std::string distanceText(double metres) {
  if (metres < 999.5) return fmt::format("{:.{}f} m", metres, metres < 99.95 ? 1 : 0);
  return fmt::format("{:.{}f} km", metres / 1000, metres < 99995 ? 2 : 1);
}

std::string bearingText(double degrees) {
  return fmt::format("{:03}°", (std::lround(degrees) % 360 + 360) % 360);
}

std::string areaText(double squareMetres) {
  if (squareMetres < 1e5) return decimalText(squareMetres, 0) + " m²";
  return decimalText(squareMetres / 1e6, squareMetres < 1e8 ? 3 : 0) + " km²";
}

std::string statedHeightText(StatedHeight height) {
  return decimalText(height.metres, 1) + (height.datum == Datum::kGround     ? " m agl"
                                          : height.datum == Datum::kSeaLevel ? " m msl"
                                                                             : " m hae");
}

std::string degreesText(double degrees) {
  return decimalText(degrees < 0 ? degrees + 360 : degrees, 1) + "°";
}

std::string speedText(double metresPerSecond) {
  return decimalText(metresPerSecond, 2) + " m/s";
}

std::string durationText(double seconds) {
  if (seconds < 120) return decimalText(seconds, 1) + " s";
  return seconds < 7200 ? decimalText(seconds / 60, 1) + " min"
                        : decimalText(seconds / 3600, 2) + " h";
}

std::string colourText(Rgba colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

Result<double> parseNumber(std::string_view text, std::string_view unit, double least,
                           double most) {
  const auto number = amountIn(text, std::array{Unit{unit, 1}});
  if (number && *number >= least && *number <= most) return *number;
  return fail(ErrorKind::kUsage, "'{}' is not a number from {} to {}.", text, least, most);
}

Result<int> parseCount(std::string_view text, int least, int most) {
  const auto count = numberIn<int>(text);
  if (count && *count >= least && *count <= most) return *count;
  return fail(ErrorKind::kUsage, "'{}' is not a whole number from {} to {}.", text, least, most);
}

Result<double> parseDistance(std::string_view text) {
  auto metres = parseLength(text);
  if (!metres || *metres >= 0) return metres;
  return fail(ErrorKind::kUsage, "'{}' is negative. Write a length of 0 or more.", text);
}

Result<double> parseBearing(std::string_view text) {
  return parseNumber(text, "°", -360, 360).map([](double degrees) {
    return degrees < 0 ? std::fmod(degrees + 360, 360) : std::fmod(degrees, 360);
  });
}

Result<double> parseSpeed(std::string_view text) {
  static constexpr double kKnot = 1852.0 / 3600;
  static constexpr Unit kUnits[] = {{"m/s", 1},    {"km/h", 1 / 3.6}, {"kph", 1 / 3.6},
                                    {"kn", kKnot}, {"kt", kKnot},     {"mph", 0.44704}};
  const auto speed = amountIn(text, kUnits);
  if (speed && *speed >= 0) return *speed;
  return fail(ErrorKind::kUsage, "'{}' is not a speed. Write 12 m/s, 40 km/h, 25 mph or 8 kn.",
              text);
}

Result<double> parseDuration(std::string_view text) {
  static constexpr Unit kUnits[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"d", 86400}};
  const auto seconds = amountIn(text, kUnits);
  if (seconds && *seconds >= 0) return *seconds;
  return fail(ErrorKind::kUsage, "'{}' is not a duration. Write 90 s, 10 min, 2 h or 1 d.", text);
}

Result<Rgba> parseColour(std::string_view text) {
  const QColor colour = QColor::fromString(QAnyStringView(text.data(), std::ssize(text)));
  if (!colour.isValid()) return fail(ErrorKind::kUsage, "'{}' is not a colour.", text);
  const auto byte = [](int level) { return static_cast<std::uint8_t>(level); };
  return Rgba{byte(colour.red()), byte(colour.green()), byte(colour.blue()), 255};
}

}  // namespace tellurion::viewer
