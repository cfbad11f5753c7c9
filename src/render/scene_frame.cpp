#include "render/scene_frame.h"

#include <glm/matrix.hpp>

namespace tellurion {
namespace {

glm::dmat4 clipFromView(const View& view, const Ellipsoid& ellipsoid) {
  // Vulkan's y runs down the picture.
  const glm::dvec2 scale = glm::dvec2(2, -2) / (view.high - view.low);
  const glm::dvec2 shift = -scale * (view.low + view.high) / 2.0;
  glm::dmat4 clip(0);
  clip[0].x = scale.x;
  clip[1].y = scale.y;
  if (view.orthographic) {
    clip[2].z = -1 / (2 * ellipsoid.equatorialRadius);
    clip[3] = {shift, 1, 1};
  } else {
    clip[2] = {shift, 0, 1};
    clip[3].z = kNearMetres;
  }
  return clip;
}

}  // namespace

glsl::FrameParams frameParams(const Snapshot& snapshot, const Picture& picture) {
  const View& view = snapshot.view();
  const Ellipsoid& ellipsoid = snapshot.body().ellipsoid;
  const Geodetic eye = ellipsoid.toGeodetic(view.eye);
  const double roundness = 1 / (1 - ellipsoid.flattening);
  return {.viewFromEcef = glm::mat3(glm::transpose(view.ecefFromView)),
          .clipFromView = clipFromView(view, ellipsoid),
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
          .pixelRatio = static_cast<float>(picture.pixelRatio)};
}

}  // namespace tellurion
