#include "apps/viewer/analysis/area_settings.h"

#include "analysis/radio/radio_units.h"
#include "apps/cli/sight_arguments.h"
#include "apps/viewer/inspector/entries.h"
#include "base/text.h"

namespace tellurion::viewer {
namespace {

using Kind = AreaRequest::Kind;
using Settings = std::vector<AreaSetting>;

constexpr int kMostCounted = 10'000;
constexpr const char* kHeightTip = "Above the ground (agl), sea level (msl) or the ellipsoid (hae)";

auto inUnit(const char* unit, int decimals = 1) {
  return [=](double value) { return decimalText(value, decimals) + unit; };
}

Option angleOption(const QString& label, Degrees& angle, double least, double most) {
  return textOption(label, angle.degrees, inUnit("°"),
                    [=](const std::string& typed) { return parseNumber(typed, "°", least, most); });
}

// It is empty for 0.
Option numberOption(const QString& label, int& count, const QString& whenEmpty) {
  return textOption(
      label, count, [](int value) { return value > 0 ? std::to_string(value) : ""; },
      [](const std::string& typed) {
        return parseCount(trimmed(typed).empty() ? "0" : typed, 0, kMostCounted);
      },
      0, whenEmpty);
}

// `names` are those of the enumerators.
template <class Enum>
Option choiceOption(const QString& label, Enum& value, const std::vector<std::string>& names) {
  return {label, [names] { return makeChoiceField(names); },
          [&value, names] { return names.at(static_cast<std::size_t>(value)); },
          [&value, names](const std::string& name) -> Result<> {
            value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
            return {};
          }};
}

Settings siteSettings(AreaRequest& request, Terms& terms) {
  const bool radio = request.kind == Kind::kRadio;
  Outlook& outlook = request.outlook;
  return {
      {textOption("Radius", outlook.outerMetres, metresText, parseDistance), "1500, 10 km or 3 nm"},
      {heightOption(radio ? "Antenna" : "Eye", terms.eye), kHeightTip},
      {heightOption(radio ? "Receiver" : "Target", terms.target), kHeightTip},
      {distanceOption("Snap", terms.snapMetres, "Off"),
       "Each site looks from the highest ground this near"},
      {numberOption("Choose", request.choose, "All the sites"),
       "Only so many sites, which together cover the most"},
      {angleOption("Bearing", outlook.bearing, -360, 360), "Of a sector's middle, from true north",
       true},
      {angleOption("Sweep", outlook.sweep, 0.1, 360), "360° is all round", true},
      {distanceOption("Cells", request.cellMetres, "The data's own"),
       "Averages the cells, by twos, up to this size, which is quicker", true}};
}

Settings sightSettings(AreaRequest& request) {
  Outlook& outlook = request.outlook;
  return {{choiceOption("Show", request.layer,
                        {"What is visible", "The nearest site", "The least height"}),
           "With several sites, what is visible is counted. The least height is that at which a "
           "target comes into sight"},
          {textOption("Inner radius", outlook.innerMetres, metresText, parseDistance),
           "What is nearer is left out", true},
          {angleOption("Looks from", outlook.lowestElevation, -90, 90),
           "The lowest angle above the horizontal", true},
          {angleOption("Up to", outlook.highestElevation, -90, 90),
           "The highest angle above the horizontal", true},
          {textOption("Refraction", outlook.refraction, refractionName, parseRefraction),
           "optical, radio or a coefficient below 1", true}};
}

Settings radioSettings(AreaRequest& request, Radio& radio) {
  const Option preset{"Radio", [] { return makeChoiceField(radioTitles()); },
                      [&radio] { return titleOf(radio); },
                      [&radio](const std::string& title) -> Result<> {
                        if (const Radio* chosen = radioTitled(title)) radio = *chosen;
                        return {};
                      }};
  return {{preset, "A preset fills in the radio's figures, which are under More Settings"},
          {choiceOption("Show", request.layer, {"The signal", "The strongest site"}), ""},
          {textOption("Frequency", radio.megahertz, inUnit(" MHz", 4), parseMegahertz),
           "145.5 MHz or 2.4 GHz", true},
          {textOption("Power", radio.powerDbm, inUnit(" dBm"), parsePowerDbm),
           "5 W, 100 mW or 14 dBm", true},
          {textOption("Gain", radio.transmitGainDbi, inUnit(" dBi", 2), parseGainDbi),
           "Of the transmitter's antenna, in dBi or dBd", true},
          {textOption("Rx gain", radio.receiveGainDbi, inUnit(" dBi", 2), parseGainDbi),
           "Of the receiver's antenna, in dBi or dBd", true},
          {textOption("Losses", radio.lossDb, inUnit(" dB"), parseDecibels),
           "In cables and bodies, at both ends together", true},
          {textOption("Sensitivity", radio.sensitivityDbm, inUnit(" dBm"), parseSensitivityDbm),
           "-120 dBm or 0.25 uV", true},
          {textOption("Clutter", radio.clutterMetres, metresText, parseDistance),
           "The height of the trees or buildings on all land", true},
          {choiceOption("Polarisation", radio.polarisation, {"Vertical", "Horizontal"}), "", true},
          {textOption("Margin", request.marginDb, inUnit(" dB"), parseDecibels),
           "Ground is covered where the signal is this far above the sensitivity", true},
          {numberOption("Hilltops", request.hilltops, "None"),
           "So many hilltops of the selected area join the sites", true}};
}

}  // namespace

std::vector<AreaSetting> settingsOf(AreaRequest& request, Terms& terms) {
  if (request.kind == Kind::kSearched) {
    return {
        {textOption("Sweep width", request.sweepMetres, metresText, parseDistance),
         "The whole width: half of it lies on each side of a track"},
        {distanceOption("Longest step", request.longestStepMetres, "Any"),
         "Fixes farther apart are not joined, as where a GPS lost its signal"},
        {distanceOption("Cells", request.sweptCellMetres, "A tenth of the sweep"), "Of the layer"}};
  }
  Settings all =
      request.kind == Kind::kRadio ? radioSettings(request, terms.radio) : sightSettings(request);
  const Settings ofSites = siteSettings(request, terms);
  all.insert(all.end(), ofSites.begin(), ofSites.end());
  std::stable_partition(all.begin(), all.end(),
                        [](const AreaSetting& setting) { return !setting.rare; });
  return all;
}

}  // namespace tellurion::viewer
