#include "terrain/mesh_detail.h"

#include <bit>
#include <limits>

#include "terrain/surface.h"

namespace tellurion {
namespace {

// The share of the error that goes to the Earth's curvature; the rest goes to relief.
constexpr double kCurvatureShare = 0.125;
// Haze and daylight are interpolated over a triangle, so it stays short beside its distance.
constexpr double kLongestEdgePerDistance = 0.25;
constexpr double kEndless = std::numeric_limits<double>::infinity();

// Keeps the exponent and two bits, which gives four steps to each doubling.
float stepBelow(double value) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(static_cast<float>(value)) & 0xffe00000);
}

// The most of a vertical error that lies across the line of sight, anywhere on the tile.
double crosswiseShare(const TileBox& box, const Ecef& eye, double distance) {
  const double halfDiagonal = glm::length(glm::dvec2(box.halfSize));
  const double sideways = glm::length(glm::dvec2(box.local(eye))) + halfDiagonal;
  return std::min(1.0, sideways / distance + halfDiagonal / (glm::length(box.centre) + 1));
}

// How often to halve every triangle, for edges that follow the curvature and are short enough.
int splitsFor(const TileKey& key, const TileBox& box, double strayMetres, double longestMetres) {
  // An edge strays from the surface by length² / 8 radius, most of all along a parallel. Around a
  // pole the cap's rings are tighter still.
  const double halfDiagonal = glm::length(glm::dvec2(box.halfSize));
  double radius = glm::length(glm::dvec2(box.centre));
  if (key.face != Face::kMercator) radius = std::max(0.0, radius - halfDiagonal) / 2;
  const double longestSquared = std::min(8 * radius * strayMetres, longestMetres * longestMetres);
  int splits = 2;
  while (splits < kFullGridSplits &&
         4 * halfDiagonal * halfDiagonal > longestSquared * (1 << splits)) {
    ++splits;
  }
  return splits;
}

}  // namespace

MeshDetail meshDetailFor(const View& view, const TileKey& key, const TileBox& box,
                         double exaggeration, double errorPixels) {
  if (errorPixels == 0 || key.zoom() < 2) return {0, kFullGridSplits};
  const double distance = std::max(box.distanceTo(view.eye), kEyeClearanceMetres);
  double allowed = errorPixels * view.pixelMetres(key, distance);
  if (!view.orthographic) {
    // Towards the picture's corners, a point is nearer along the axis than its distance says.
    const View whole = view.whole();
    const glm::dvec2 corner = glm::max(-whole.low, whole.high);
    allowed /= std::sqrt(1 + glm::dot(corner, corner));
  }

  const double longest = view.orthographic ? kEndless : kLongestEdgePerDistance * distance;
  const int splits = splitsFor(key, box, allowed * kCurvatureShare, longest);
  if (exaggeration == 0) return {std::numeric_limits<float>::infinity(), splits};
  const double share = view.orthographic ? 1 : crosswiseShare(box, view.eye, distance);
  return {stepBelow(allowed * (1 - kCurvatureShare) / (exaggeration * share)), splits};
}

MeshDetail casterDetailFor(const TileKey& key, const TileBox& box, double texelMetres,
                           double exaggeration) {
  // Under a low Sun even a slight crease in level ground would cast a long shadow.
  constexpr double kCreaseTexels = 1.0 / 64;
  return {static_cast<float>(texelMetres / 2 / exaggeration),
          splitsFor(key, box, texelMetres * kCreaseTexels, kEndless)};
}

}  // namespace tellurion
