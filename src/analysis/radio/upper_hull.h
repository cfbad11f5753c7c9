#pragma once

#include <algorithm>
#include <vector>

namespace tellurion {

// The upper convex hull of a profile that grows to the right, from the origin. A horizon from
// anywhere beyond it lies on one of its corners.
class UpperHull {
 public:
  struct Corner {
    float x, y;
    int index;  // The origin's is -1.
  };

  void add(Corner corner) {
    while (corners_.size() > 1 &&
           !isAbove(corners_.back(), corners_[corners_.size() - 2], corner.x, corner.y))
      corners_.pop_back();
    corners_.push_back(corner);
  }

  // These give a corner's index, which is -1 only if nothing was added.
  int horizonOfOrigin() const { return corners_[corners_.size() > 1 ? 1 : 0].index; }
  int horizonOf(float x, float y) {
    return climb(lastHorizon_, [&](const Corner& left, const Corner& right) {
      return isAbove(right, left, x, y);
    });
  }
  // The farthest above a line of this slope.
  int highestOver(float slope) {
    return climb(lastHighest_, [&](const Corner& left, const Corner& right) {
      return right.y - left.y > slope * (right.x - left.x);
    });
  }

 private:
  // Whether `middle` is above the line from `left` to a point on its right.
  static bool isAbove(const Corner& middle, const Corner& left, float x, float y) {
    return (middle.y - left.y) * (x - left.x) > (y - left.y) * (middle.x - left.x);
  }

  // Successive questions have nearly the same answer, so the search starts from the last.
  template <class RightIsBetter>
  int climb(std::size_t& at, RightIsBetter rightIsBetter) const {
    const std::size_t last = corners_.size() - 1;
    at = std::min(std::max<std::size_t>(at, 1), last);
    while (at < last && rightIsBetter(corners_[at], corners_[at + 1])) ++at;
    while (at > 1 && !rightIsBetter(corners_[at - 1], corners_[at])) --at;
    return corners_[at].index;
  }

  std::vector<Corner> corners_{{0, 0, -1}};
  std::size_t lastHorizon_ = 0, lastHighest_ = 0;
};

}  // namespace tellurion
