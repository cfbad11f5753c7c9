#include "apps/cli/input_arguments.h"

#include "apps/cli/option_values.h"
#include "engine/input_spec.h"
#include "engine/quantities.h"

namespace tellurion {

Option& declareInputs(Options& options, std::vector<std::string>& inputs) {
  options.note(
      R"(INPUT is a raster, a zip or folder of rasters, a pack, MBTiles, PMTiles, a folder of z/x/y
tiles, a vector file, a URL or a scene (.tellurion, or a bundle, .tellurionz).
planet:SEED and system:SEED invent worlds.
Prefixes say more: elevation: imagery:
terrarium: terrain-rgb: map: levels=8-12: body=Moon: vertical-unit=ft:)");
  return options.positional("INPUT", inputs, "Elevation, imagery, vectors or a scene");
}

void declareInputOptions(Options& options, InputOptions& inputOptions) {
  options.heading("What a file leaves out");
  options.value("--body", "NAME", inputOptions.body, parseText,
                "The planet or moon to be on (default: the inputs', or Earth)");
  options.value("--crs", "CRS", inputOptions.crs, parseText,
                "Coordinate system, such as EPSG:27700");
  options.value("--vertical-unit", "UNIT", inputOptions.metresPerVerticalUnit, parseUnit,
                "Unit of heights: m, ft, us-ft, dm, cm or mm");
  options.value("--datum", "msl|hae", inputOptions.datum, parseGridDatum,
                "Heights are above sea level (default) or the ellipsoid");
  options.heading("For every input without such a prefix");
  for (const InputSetting& setting : inputSettings()) {
    if (!setting.flag) continue;
    const auto parse = [&setting](const std::string& text) -> Result<std::string> {
      InputSpec trial;
      if (setting.apply(text, trial)) return fmt::format("{}={}", setting.name, text);
      return fail(ErrorKind::kUsage, "'{}' will not do. {}, such as {}.", text, setting.help,
                  setting.example);
    };
    options.repeated(fmt::format("--{}", setting.name).c_str(),
                     std::string(setting.example).c_str(), inputOptions.settings, parse,
                     std::string(setting.help).c_str());
  }
}

void declareNoBase(Options& options, InputOptions& inputOptions) {
  options.flag("--no-base", inputOptions.builtInEarth, false, "Leave out the built-in Earth");
}

void notePositions(Options& options) {
  options.note(
      R"(POS is 47.26,11.36 (latitude first), degrees-minutes-seconds, MGRS, UTM, a British grid
reference, a Maidenhead locator or the name of a place.)");
}

}  // namespace tellurion
