#pragma once

#include "terrain/snapshot.h"

namespace tellurion {

// Quick answers about a snapshot's ground, for placing many things on it. They come from the drawn
// tiles' heights, and so lie within about a pixel of their triangles. It refers to the snapshot.
class GroundIndex {
 public:
  explicit GroundIndex(const Snapshot& snapshot);

  // Where something is drawn: heights are exaggerated with the ground's, and 0 on a map. `up` is
  // upAt the place. Nothing for a height above ground where no tile is drawn,
  // except on the Mercator map.
  std::optional<Ecef> place(const glm::dvec3& up, StatedHeight height) const;

  // The same, with such ground as is loaded around the view.
  Ecef placeAnywhere(LatLon spot, StatedHeight height) const;

  // Whether the body, below its lowest drawn ground, stands between the eye and a point over `up`.
  bool isBeyondHorizon(const Ecef& point, const glm::dvec3& up) const;

  // Whether that or the drawn ground does, by more than a few pixels. A point under the ground
  // counts as being on it.
  bool hides(const Ecef& point) const;

 private:
  struct Node {
    std::array<std::int32_t, 4> children{};  // 0 where there is none.
    std::int32_t tile = -1;
  };
  struct Tile {
    const TileShape* shape;
    SubRectangle part;  // Of its heights.
  };
  // Above sea level, at true scale; and sea level there.
  struct Sample {
    double height, seaLevel;
  };
  std::optional<Sample> sample(const glm::dvec3& up) const;
  Ecef placeOver(const glm::dvec3& up, StatedHeight height, Sample ground) const;

  const Snapshot& snapshot_;
  std::vector<Node> nodes_;  // The first three are the faces' roots.
  std::vector<Tile> tiles_;
  double lowest_ = 0, highest_ = 0;  // Of the drawn ground, above the ellipsoid.
};

}  // namespace tellurion
