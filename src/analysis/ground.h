#pragma once

#include "geo/ellipsoid.h"
#include "tiles/grid.h"

namespace tellurion {

// What sight lines run over: the bilinear surface through a grid's cell centres. It is unknown
// wherever one of the four centres around is. Any thread may call it.
struct Ground {
  virtual ~Ground() = default;

  // The cells that may be read. All beyond them is unknown.
  virtual Window extent() const = 0;
  virtual double cellMetres() const = 0;
  virtual Ellipsoid ellipsoid() const { return kWgs84; }

  // As Grid::locate, but without a jump between places that are near each other.
  virtual void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const = 0;

  // Metres above sea level, row by row, with the sea at its level and NaN where unknown. `window`
  // lies in the extent.
  virtual Result<> read(Window window, std::span<float> heights,
                        const std::stop_token& stop) const = 0;
};

// It has no cells if they do not meet.
Window common(Window a, Window b);
// The smallest that holds both. One without cells does not count.
Window around(Window a, Window b);
constexpr Window widened(Window window, int margin) {
  return {window.x - margin, window.y - margin, window.width + 2 * margin,
          window.height + 2 * margin};
}
constexpr std::size_t cellCount(Window window) {
  return static_cast<std::size_t>(window.width) * static_cast<std::size_t>(window.height);
}
// The cells that hold these points, and `margin` more on each side.
Window windowAround(std::span<const glm::dvec2> cells, int margin);

}  // namespace tellurion
