#include "render/scene_frame.h"

#include <glm/matrix.hpp>

#include "render/space/space_view.h"

namespace tellurion {
namespace {

// An orthographic view's depth is linear, so where it has relief to sort it ends soon after that.
double farMetresOf(const Snapshot& snapshot) {
  const double diameter = 2 * snapshot.body().ellipsoid.equatorialRadius;
  if (snapshot.exaggeration() == 0 || snapshot.tiles().empty()) return diameter;
  const View& view = snapshot.view();
  const glm::dvec3 forward = view.ecefFromView[2];
  double farthest = 1000;
  for (const DrawnTile& tile : snapshot.tiles()) {
    farthest =
        std::max(farthest, glm::dot(tile.box.centre - view.eye, forward) + tile.box.reach(forward));
  }
  return 2 * farthest;
}

glm::dmat4 clipFromView(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  // Vulkan's y runs down the picture.
  const glm::dvec2 scale = glm::dvec2(2, -2) / (view.high - view.low);
  const glm::dvec2 shift = -scale * (view.low + view.high) / 2.0;
  glm::dmat4 clip(0);
  clip[0].x = scale.x;
  clip[1].y = scale.y;
  if (view.orthographic) {
    clip[2].z = -1 / farMetresOf(snapshot);
    clip[3] = {shift, 1, 1};
  } else {
    clip[2] = {shift, 0, 1};
    clip[3].z = kNearMetres;
  }
  return clip;
}

// On the Earth blue saturates first: the sky is deep overhead, pale at the horizon and a thin rim
// from orbit, and haze whitens as it thickens.
struct PlainAir {
  double amount = 1, scaleHeight = 8000;
  glm::dvec3 scattering{0.075, 0.145, 0.33};
  glm::dvec3 thick{0.64, 0.75, 0.90};  // The sky at the horizon, and the furthest hills.
  glm::dvec3 thin = thick * glm::dvec3(0.42, 0.62, 0.95);
};

PlainAir plainAirOf(const Body& body, const SpaceView* space) {
  if (body.isEarth()) return {};
  if (space == nullptr || !space->home->body->atmosphere) return {.amount = 0};
  const Atmosphere& air = *space->home->body->atmosphere;
  const glm::dvec3 gas = air.rayleigh * air.rayleighScaleMetres;
  const glm::dvec3 haze = air.mie * air.mieScaleMetres;
  const glm::dvec3 column = gas + haze + 1e-12;
  const auto hueOf = [](const glm::dvec3& c) { return c / std::max({c.r, c.g, c.b}); };
  // However much is absorbed, the sky is tinted and not stained.
  const glm::dvec3 absorbed = air.ozone * air.ozoneHalfWidthMetres * 3.0;
  const glm::dvec3 left =
      glm::exp(-absorbed / std::max({absorbed.r, absorbed.g, absorbed.b, 1.4}) * 1.4);
  const glm::dvec3 hue = hueOf(column * left);
  constexpr double kEarthsColumn = 0.13, kMostAir = 2;
  const double amount = std::min(column.g / kEarthsColumn, kMostAir);
  const glm::dvec3 thick = 0.85 * hueOf(glm::pow(column, glm::dvec3(0.5)) * left);
  return {amount, gas.g > haze.g ? air.rayleighScaleMetres : air.mieScaleMetres,
          0.145 * hue / hue.g, thick, thick * hue};
}

}  // namespace

glsl::FrameParams frameParams(const Snapshot& snapshot, const Picture& picture) {
  const View& view = snapshot.view();
  const Ellipsoid& ellipsoid = snapshot.body().ellipsoid;
  const Geodetic eye = ellipsoid.toGeodetic(view.eye);
  const double roundness = 1 / (1 - ellipsoid.flattening);
  const SpaceView* space = picture.space.get();
  const PlainAir air = plainAirOf(snapshot.body(), space);
  return {.viewFromEcef = glm::mat3(glm::transpose(view.ecefFromView)),
          .clipFromView = clipFromView(snapshot),
          .window = glm::dvec4(view.high + view.low, view.high - view.low) / 2.0,
          .light = ecefFromView({eye, picture.lightAzimuth, picture.lightElevation})[2],
          .lightHeight = static_cast<float>(std::sin(picture.lightElevation.radians())),
          .eyeUp = upAt(eye.place),
          .eyeHeight = static_cast<float>(eye.height.metres),
          .eyeOnSphere = view.eye * glm::dvec3(1, 1, roundness),
          .radius = static_cast<float>(ellipsoid.equatorialRadius),
          .roundness = static_cast<float>(roundness),
          .exaggeration = static_cast<float>(snapshot.exaggeration()),
          .air = view.orthographic ? 0.0F : 1.0F,
          .mercator = view.mercator ? 1.0F : 0.0F,
          .pixels = view.size,
          .origin = view.origin(),
          .pixelRatio = static_cast<float>(picture.pixelRatio),
          .airAmount = static_cast<float>(air.amount),
          .airScaleHeight = static_cast<float>(air.scaleHeight),
          .skyShown = static_cast<float>(1 - globeShareIn(view, picture)),
          .skyScattering = {air.scattering, 0},
          .thinHaze = {air.thin, 0},
          .thickHaze = {air.thick, 0}};
}

}  // namespace tellurion
