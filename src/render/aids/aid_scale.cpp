#include "render/aids/aid_scale.h"

#include "terrain/snapshot.h"

namespace tellurion {
namespace {

constexpr double kPlay = 1.15;
constexpr double kLatitudePlayDegrees = 1;

// The mean of square roots, so that neither the ground underfoot nor the horizon decides it.
double typicalDistance(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  double sum = 0;
  int hits = 0;
  for (const double down : {0.3, 0.5, 0.8}) {
    for (const double across : {0.25, 0.5, 0.75}) {
      const auto hit = snapshot.pick(glm::dvec2(across, down) * glm::dvec2(view.size));
      if (!hit) continue;
      sum += std::sqrt(std::max(glm::distance(hit->position, view.eye), kEyeClearanceMetres));
      ++hits;
    }
  }
  if (hits > 0) return std::pow(sum / hits, 2);
  // Only the picture's rim shows ground.
  if (snapshot.tiles().empty()) return kEyeClearanceMetres;
  const DrawnTile& middle = snapshot.tiles()[snapshot.tiles().size() / 2];
  return std::max(middle.box.distanceTo(view.eye), kEyeClearanceMetres);
}

}  // namespace

AidScale scaleAfter(const std::optional<AidScale>& before, const Snapshot& snapshot,
                    double pixelRatio) {
  if (before && before->fixed) return *before;
  const View& view = snapshot.view();
  const double metres =
      pixelRatio * view.pixelMetres(view.orthographic ? 1 : typicalDistance(snapshot));
  const Latitude latitude = snapshot.body().ellipsoid.toGeodetic(view.eye).place.lat;
  if (!before) return {metres, latitude};
  return {std::clamp(before->pixelMetres, metres / kPlay, metres * kPlay),
          Latitude(std::clamp(before->latitude.degrees, latitude.degrees - kLatitudePlayDegrees,
                              latitude.degrees + kLatitudePlayDegrees))};
}

}  // namespace tellurion
