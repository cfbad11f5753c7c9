#include "apps/cli/aid_arguments.h"

#include "apps/cli/option_values.h"
#include "engine/quantities.h"
#include "geo/positions.h"

namespace tellurion {
namespace {

using scene::GridKind;

constexpr scene::Seconds kUsualPulseAge{1.5};

Result<double> parseInterval(std::string_view text) {
  auto metres = parseLength(text);
  if (!metres || (*metres >= 0.1 && *metres <= 5000)) return metres;
  return fail(ErrorKind::kUsage, "'{}' must be from 0.1 m to 5 km.", text);
}

Result<GridKind> parseGrid(std::string_view text) {
  if (text == "latlon") return GridKind::kLatLon;
  if (text == "mgrs") return GridKind::kMgrs;
  if (text == "utm") return GridKind::kUtm;
  if (text == "bng") return GridKind::kBritish;
  return fail(ErrorKind::kUsage, "'{}' is not a grid. Use latlon, mgrs, utm or bng.", text);
}

Result<scene::Seconds> parseAge(std::string_view text) {
  return parseNumber(text, 0, Pulse::kLife.count()).map([](double seconds) {
    return scene::Seconds(seconds);
  });
}

Result<Pulse::Form> parseForm(std::string_view text) {
  if (text == "ring") return Pulse::Form::kRing;
  if (text == "disc") return Pulse::Form::kDisc;
  return fail(ErrorKind::kUsage, "'{}' is not a pulse's form. Use ring or disc.", text);
}

Result<bool> parseIsVivid(std::string_view text) {
  if (text == "vivid" || text == "muted") return text == "vivid";
  return fail(ErrorKind::kUsage, "'{}' is not a pulse's look. Use vivid or muted.", text);
}

void declarePulses(Options& options, std::vector<Pulse>& pulses) {
  // A setting holds for every pulse, whether that is named before it or after.
  const auto model = std::make_shared<Pulse>(Pulse{.age = kUsualPulseAge});
  const auto setting = [&](auto Pulse::*field, auto parse) {
    return [&pulses, model, field, parse](const std::string& text) {
      return parse(text).map([&](const auto& value) {
        (*model).*field = value;
        for (Pulse& pulse : pulses) pulse.*field = value;
      });
    };
  };
  const auto parsePulse = [model](const std::string& text) {
    return parsePosition(text).map([&](LatLon origin) {
      model->origin = origin;
      return *model;
    });
  };
  options.repeated("--pulse", "POS", pulses, parsePulse, "A wave of light from here (repeats)");
  options.add("--pulse-age", "SECONDS", "From 0 to 4 (default 1.5)",
              setting(&Pulse::age, parseAge));
  options.add("--pulse-form", "FORM", "ring (default) or disc", setting(&Pulse::form, parseForm));
  options.add("--pulse-look", "LOOK", "vivid (default) or muted",
              setting(&Pulse::vivid, parseIsVivid));
}

}  // namespace

void declareAids(Options& options, Picture& picture) {
  scene::Aids& aids = picture.aids;
  options.heading("Map aids");
  options.flag("--contours", aids.contours, true, "Contours, at an interval that suits the view");
  options.add("--contour-interval", "LENGTH", "Contours, at this interval",
              [&aids](const std::string& text) {
                return parseInterval(text).map([&](double metres) {
                  aids.contours = true;
                  aids.contourMetres = metres;
                });
              });
  options.flag("--slope", aids.slope, true, "Shade slopes of 30 degrees and more");
  options.value("--grid", "GRID", aids.grid, parseGrid, "latlon, mgrs, utm or bng");
  declarePulses(options, picture.pulses);
}

}  // namespace tellurion
