#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "terrain/camera.h"
#include "terrain/mercator_window.h"

namespace tellurion {

struct PixelRect {
  glm::ivec2 topLeft, size;
  bool operator==(const PixelRect&) const = default;
};

// A camera and a picture's size, reduced to the geometry that selection, drawing and picking share.
struct View {
  Ecef eye;
  glm::dmat3 ecefFromView;
  glm::ivec2 size;
  // The picture's bottom left and top right corners on the view's right and up axes: one metre
  // ahead in perspective, or in metres if orthographic. They need not be centred.
  glm::dvec2 low, high;
  bool orthographic = false;
  // The map that is drawn instead. The other fields then hold an orthographic view around it.
  std::optional<MercatorWindow> mercator;
  // The whole picture, in this view's pixels, if this is only a part of it.
  std::optional<PixelRect> partOf;

  bool operator==(const View&) const = default;

  // Each has this view's pixels. A part may reach beyond the picture.
  View part(const PixelRect& pixels) const;
  View whole() const;
  // Where the first pixel lies in the whole picture.
  glm::ivec2 origin() const { return partOf ? -partOf->topLeft : glm::ivec2(0); }

  Ray rayThrough(glm::dvec2 pixel) const;

  // May lie outside the picture. Nothing for a point behind the eye.
  std::optional<glm::dvec2> project(const Ecef& point) const;

  // The width of the picture's central pixel, `distance` metres ahead.
  double pixelMetres(double distance) const {
    return (high.x - low.x) / size.x * (orthographic ? 1 : distance);
  }
  // The same on a tile. On the Mercator map that depends on the tile, where it is widest.
  double pixelMetres(const TileKey& key, double distance) const;
};

// A view that a picture needs beside its own. Its tiles are selected apart from the picture's.
struct SideView {
  enum class Purpose : std::uint8_t { kShadow, kReflection };
  View view;
  Purpose purpose;
  bool operator==(const SideView&) const = default;
};

View viewOf(const Camera& camera, glm::ivec2 size, const Ellipsoid& ellipsoid = kWgs84);
View viewOf(const MercatorWindow& window);

}  // namespace tellurion
