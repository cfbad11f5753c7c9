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

}  // namespace

MeshDetail meshDetailFor(const View& view, const TileKey& key, const TileBox& box,
                         double exaggeration, double errorPixels) {
  if (errorPixels == 0 || key.zoom() < 2) return {0, kFullGridSplits};
  const double distance = std::max(box.distanceTo(view.eye), kEyeClearanceMetres);
  double allowed = errorPixels * view.pixelMetres(key, distance);
  if (!view.orthographic) {
    // Towards the picture's corners, a point is nearer along the axis than its distance says.
    const glm::dvec2 corner = glm::max(-view.low, view.high);
    allowed /= std::sqrt(1 + glm::dot(corner, corner));
  }

  // An edge strays from the surface by length² / 8 radius, most of all along a parallel. Around a
  // pole the cap's rings are tighter still.
  const double halfDiagonal = glm::length(glm::dvec2(box.halfSize));
  double radius = glm::length(glm::dvec2(box.centre));
  if (key.face != Face::kMercator) radius = std::max(0.0, radius - halfDiagonal) / 2;
  double longestSquared = 8 * radius * allowed * kCurvatureShare;
  if (!view.orthographic) {
    const double forShading = kLongestEdgePerDistance * distance;
    longestSquared = std::min(longestSquared, forShading * forShading);
  }
  int splits = 2;
  while (splits < kFullGridSplits &&
         4 * halfDiagonal * halfDiagonal > longestSquared * (1 << splits)) {
    ++splits;
  }

  if (exaggeration == 0) return {std::numeric_limits<float>::infinity(), splits};
  const double share = view.orthographic ? 1 : crosswiseShare(box, view.eye, distance);
  return {stepBelow(allowed * (1 - kCurvatureShare) / (exaggeration * share)), splits};
}

}  // namespace tellurion
