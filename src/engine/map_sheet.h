#pragma once

#include "engine/globe.h"
#include "render/markers/marker_layout.h"

namespace tellurion {

// A map too large to be drawn at once. Its symbols and labels are laid out over the whole, and its
// contours and grid have one spacing, so that the parts fit together pixel for pixel.
class MapSheet {
 public:
  [[nodiscard]] static Result<std::unique_ptr<MapSheet>> layOut(const MercatorWindow& window,
                                                                Picture picture, const Body& body);

  // A part, in the sheet's pixels. It does not cross the antimeridian.
  [[nodiscard]] Result<Image> draw(Globe& globe, glm::ivec2 topLeft, glm::ivec2 size) const;

 private:
  MapSheet(const MercatorWindow& window, Picture picture);

  AidScale scale() const;
  Result<Image> drawBlock(Globe& globe, glm::ivec2 topLeft, glm::ivec2 size) const;

  MercatorWindow window_;
  Picture picture_;
  MarkerLayout layout_;  // Owns the sprites' images.
  std::vector<Sprite> sprites_;
};

}  // namespace tellurion
