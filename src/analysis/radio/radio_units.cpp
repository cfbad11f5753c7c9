#include "analysis/radio/radio_units.h"

#include "base/text.h"

namespace tellurion {
namespace {

// A half-wave dipole's gain.
constexpr double kDipoleDbi = 2.15;
// One microvolt across 50 Ω.
constexpr double kMicrovoltDbm = -106.99;

struct Unit {
  std::string_view name;  // In lower case.
  double (*convert)(double number);
};

double same(double number) {
  return number;
}

double decibelsOf(double ratio) {
  return 10 * std::log10(ratio);
}

double fromDbw(double dbw) {
  return dbw + 30;
}

double fromMicrovolts(double microvolts) {
  return 2 * decibelsOf(microvolts) + kMicrovoltDbm;
}

Result<double> parse(std::string_view text, std::initializer_list<Unit> units,
                     std::string_view wanted) {
  const std::string lower = lowerCase(trimmed(text));
  for (const Unit& unit : units) {
    if (!lower.ends_with(unit.name)) continue;
    const auto number =
        numberIn(std::string_view(lower).substr(0, lower.size() - unit.name.size()));
    if (number && std::isfinite(unit.convert(*number))) return unit.convert(*number);
  }
  return fail(ErrorKind::kUsage, "'{}' is not {}.", text, wanted);
}

}  // namespace

Result<double> parseMegahertz(std::string_view text) {
  return parse(text,
               {{"", same},
                {"mhz", same},
                {"ghz", [](double number) { return number * 1e3; }},
                {"khz", [](double number) { return number / 1e3; }},
                {"hz", [](double number) { return number / 1e6; }}},
               "a frequency. Give MHz, or a unit, as in 145.5 or 2.4GHz");
}

Result<double> parsePowerDbm(std::string_view text) {
  return parse(text,
               {{"dbm", same},
                {"dbw", fromDbw},
                {"mw", decibelsOf},
                {"w", [](double watts) { return decibelsOf(watts * 1e3); }},
                {"kw", [](double kilowatts) { return decibelsOf(kilowatts * 1e6); }}},
               "a power. Give one with its unit, as in 5W, 100mW or 14dBm");
}

Result<double> parseSensitivityDbm(std::string_view text) {
  return parse(text,
               {{"", same},
                {"dbm", same},
                {"dbw", fromDbw},
                {"uv", fromMicrovolts},
                {"µv", fromMicrovolts},
                {"μv", fromMicrovolts}},
               "a sensitivity. Give one such as -118dBm or 0.25uV");
}

Result<double> parseGainDbi(std::string_view text) {
  return parse(text,
               {{"", same}, {"dbi", same}, {"dbd", [](double dbd) { return dbd + kDipoleDbi; }}},
               "a gain. Give one such as 6dBi or 3dBd");
}

Result<double> parseDecibels(std::string_view text) {
  return parse(text, {{"", same}, {"db", same}}, "a number of decibels, such as 3 or 3dB");
}

}  // namespace tellurion
