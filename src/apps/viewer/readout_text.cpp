#include "apps/viewer/readout_text.h"

#include <cmath>
#include <filesystem>

#include "navigation/camera_limits.h"
#include "navigation/scale_bar.h"

namespace tellurion::viewer {
namespace {

std::string lengthText(double metres) {
  if (std::abs(metres) < 9999.5) return fmt::format("{} m", std::lround(metres));
  if (metres > 1e7) return farDistanceText(metres);
  return fmt::format("{:.{}f} km", metres / 1000, metres < 1e5 ? 1 : 0);
}

std::string inSentence(const Body& body) {
  return (body.name == "Sun" || body.name == "Moon" ? "the " : "") + body.name;
}

std::string zeroOf(const Body& body) {
  return body.isEarth() ? "sea level (EGM96)" : "the datum of " + inSentence(body);
}

}  // namespace

std::string heightText(MslHeight onModel, const Body& body) {
  return fmt::format("Model {:.2f} m {} {}", std::abs(onModel.metres),
                     onModel.metres < 0 ? "below" : "above", zeroOf(body));
}

std::string heightText(const std::optional<GroundSample>& ground, const Body& body) {
  if (!ground) return "Height unknown";
  const double metres = ground->height.metres;
  // The built-in Earth's cells are kilometres wide, so it has no decimetres to give.
  const std::string amount = ground->builtIn ? fmt::format("about {:.0f} m", std::abs(metres))
                                             : fmt::format("{:.1f} m", std::abs(metres));
  if (ground->sea) return fmt::format("Sea, {} deep{}", amount, body.isEarth() ? " (EGM96)" : "");
  return fmt::format("Ground {} {} {}", amount, metres < 0 ? "below" : "above", zeroOf(body));
}

std::string sourceText(const GroundSample& ground) {
  const std::string name = std::filesystem::path(ground.source).filename().string();
  const double cell = ground.resolutionMetres;
  if (cell == 0) return ground.source;  // A smooth ellipsoid.
  return fmt::format("{}, {} cells", name.empty() ? ground.source : name,
                     cell < 10     ? fmt::format("{:.2g} m", cell)
                     : cell < 1000 ? lengthText(cell)
                                   : fmt::format("{:.0f} km", cell / 1000));
}

std::string eyeText(const Camera& camera, const Stage& stage) {
  if (camera.projection == Projection::kMap) {
    return fmt::format("Map {} wide", lengthText(stage.view(camera).pixelMetres(0) * stage.size.x));
  }
  if (isFar(camera, stage.body.ellipsoid))
    return fmt::format("Eye {} from {}", farDistanceText(camera.position.height.metres),
                       inSentence(stage.body));
  const double altitude =
      stage.body.geoid.toMsl(camera.position.height, camera.position.place).metres;
  std::string text = fmt::format("Eye {} above {}", lengthText(altitude),
                                 stage.body.isEarth() ? "sea level" : inSentence(stage.body));
  if (altitude > 1e5) return text;
  return fmt::format("{}, {} above ground", text, lengthText(stage.clearance(camera)));
}

}  // namespace tellurion::viewer
