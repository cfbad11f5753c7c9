#pragma once

#include <span>

#include "render/drape/paint.h"
#include "terrain/view.h"

namespace tellurion {

// Lines in space as pieces in the picture. They are projected and cut here, in double.
class ScreenLines {
 public:
  // As line.vert reads it. Points are pixels.
  struct Piece {
    glm::vec2 from, to;
    glm::vec2 before, after;  // The far ends of the pieces that join it, or else its own ends.
    glm::vec2 nearness;       // 1 over the distance ahead, at each end.
    float phase, period;      // At its start; in pixels.
    glm::uvec4 paint;
  };

  // In perspective. Lines are cut to the whole picture, so that dashes run on across its parts.
  explicit ScreenLines(const View& view) : view_(view.whole()), origin_(view.origin()) {}

  // It joins the last, if it starts at that one's end.
  void add(const Ecef& from, const Ecef& to, const Paint& paint);

  // Whether anything within a distance of a segment may be in the picture, or a little outside.
  bool mayShow(const Ecef& from, const Ecef& to, double metres) const;

  std::span<const Piece> pieces() const { return pieces_; }

 private:
  // How far a point in the view's frame is inside each plane around the picture.
  std::array<double, 5> insides(const glm::dvec3& point) const;

  View view_;
  glm::dvec2 origin_;
  std::vector<Piece> pieces_;
  double phase_ = 0;
};

}  // namespace tellurion
