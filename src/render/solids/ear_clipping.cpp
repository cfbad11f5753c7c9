#include "render/solids/ear_clipping.h"

#include <algorithm>
#include <limits>

namespace tellurion {
namespace {

// Positive for a left turn.
double turnOf(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

bool isWithin(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, glm::dvec2 point) {
  return turnOf(a, b, point) >= 0 && turnOf(b, c, point) >= 0 && turnOf(c, a, point) >= 0;
}

// Loops of linked corners, with the polygon on their left.
class Clipper {
 public:
  // Returns its rightmost corner.
  std::size_t addLoop(std::span<const glm::dvec2> points, std::uint32_t firstIndex, bool hole) {
    const std::size_t first = corners_.size();
    const std::size_t count = points.size();
    double area = 0;
    for (std::size_t i = 2; i < count; ++i) area += turnOf(points[0], points[i - 1], points[i]);
    const std::size_t step = (area < 0) == hole ? 1 : count - 1;
    for (std::uint32_t i = 0; i < count; ++i) {
      corners_.push_back({points[i], firstIndex + i, first + (i + count - step) % count,
                          first + (i + step) % count});
    }
    const auto rightmost = std::ranges::max_element(points, {}, [](glm::dvec2 p) { return p.x; });
    return first + static_cast<std::size_t>(rightmost - points.begin());
  }

  // Joins the holes to the first loop, each by a slit from its rightmost corner.
  void joinHoles(std::vector<std::size_t> holes) {
    std::ranges::sort(holes, std::greater(), [&](std::size_t hole) { return at(hole).x; });
    for (const std::size_t hole : holes) {
      const std::size_t target = cornerSeenFrom(at(hole));
      if (target == kNone) continue;
      const std::size_t copies = corners_.size();
      const Corner holeCopy = corners_[hole], targetCopy = corners_[target];
      corners_.insert(corners_.end(), {holeCopy, targetCopy});
      link(holeCopy.before, copies);
      link(copies, copies + 1);
      link(copies + 1, targetCopy.after);
      link(target, hole);
    }
  }

  std::vector<Triangle> clip() {
    forEachCorner([&](std::size_t corner) { byX_.push_back(corner); });
    std::ranges::sort(byX_, {}, [&](std::size_t corner) { return at(corner).x; });
    std::vector<Triangle> triangles;
    std::size_t corner = 0;
    std::size_t tried = 0;
    for (std::size_t left = byX_.size(); left > 2 && tried < 2 * left;) {
      const auto [point, index, before, after, clipped] = corners_[corner];
      const double turn = turnOf(at(before), point, at(after));
      const bool repeated = point == at(after);
      // After a round without an ear the loop is faulty, and any corner that turns left will do.
      if (!repeated && !(tried < left ? turn > 0 && isEar(before, corner, after) : turn >= 0)) {
        ++tried;
        corner = after;
        continue;
      }
      if (turn > 0) triangles.push_back({corners_[before].index, index, corners_[after].index});
      corners_[corner].clipped = true;
      link(before, after);
      // Passing over a corner makes fewer slivers than a fan would.
      corner = corners_[after].after;
      tried = 0;
      --left;
    }
    return triangles;
  }

 private:
  static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

  struct Corner {
    glm::dvec2 point;
    std::uint32_t index;
    std::size_t before, after;
    bool clipped = false;
  };

  glm::dvec2 at(std::size_t corner) const { return corners_[corner].point; }

  void link(std::size_t from, std::size_t to) {
    corners_[from].after = to;
    corners_[to].before = from;
  }

  template <class Visit>
  void forEachCorner(const Visit& visit) const {
    std::size_t corner = 0;
    do {
      visit(corner);
      corner = corners_[corner].after;
    } while (corner != 0);
  }

  bool opensTowards(std::size_t corner, glm::dvec2 point) const {
    const glm::dvec2 before = at(corners_[corner].before), after = at(corners_[corner].after);
    const bool leftOfIn = turnOf(before, at(corner), point) >= 0;
    const bool leftOfOut = turnOf(at(corner), after, point) >= 0;
    return turnOf(before, at(corner), after) >= 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
  }

  // The end of the first edge to the right, or else the corner that hides it.
  std::size_t cornerSeenFrom(glm::dvec2 eye) const {
    glm::dvec2 hit(std::numeric_limits<double>::infinity(), eye.y);
    std::size_t seen = kNone;
    forEachCorner([&](std::size_t corner) {
      const glm::dvec2 from = at(corner), to = at(corners_[corner].after);
      if (from.y > eye.y || to.y < eye.y || from.y == to.y) return;
      const double x = from.x + (to.x - from.x) * (eye.y - from.y) / (to.y - from.y);
      if (x < eye.x || x >= hit.x) return;
      hit.x = x;
      seen = from.x > to.x ? corner : corners_[corner].after;
    });
    if (seen == kNone) return kNone;
    const glm::dvec2 end = at(seen);
    std::pair best(std::numeric_limits<double>::infinity(), 0.0);
    forEachCorner([&](std::size_t corner) {
      const glm::dvec2 point = at(corner);
      const bool inTheWay = point == end || (end.y > eye.y ? isWithin(eye, hit, end, point)
                                                           : isWithin(eye, end, hit, point));
      if (!inTheWay || point.x <= eye.x || point.x > end.x || !opensTowards(corner, eye)) return;
      const std::pair slopeAndX(std::abs(point.y - eye.y) / (point.x - eye.x), point.x);
      if (slopeAndX >= best) return;
      best = slopeAndX;
      seen = corner;
    });
    return seen;
  }

  bool isEar(std::size_t before, std::size_t tip, std::size_t after) const {
    const glm::dvec2 a = at(before), b = at(tip), c = at(after);
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto xOf = [&](std::size_t corner) { return at(corner).x; };
    return std::none_of(std::ranges::lower_bound(byX_, left, {}, xOf),
                        std::ranges::upper_bound(byX_, right, {}, xOf), [&](std::size_t corner) {
                          const glm::dvec2 p = at(corner);
                          return !corners_[corner].clipped && p != a && p != b && p != c &&
                                 isWithin(a, b, c, p);
                        });
  }

  std::vector<Corner> corners_;
  std::vector<std::size_t> byX_;
};

}  // namespace

std::vector<Triangle> clipEars(std::span<const glm::dvec2> points,
                               std::span<const std::uint32_t> loopSizes) {
  if (loopSizes.empty() || loopSizes[0] < 3) return {};
  Clipper clipper;
  clipper.addLoop(points.first(loopSizes[0]), 0, false);
  std::vector<std::size_t> holes;
  std::uint32_t first = loopSizes[0];
  for (const std::uint32_t size : loopSizes.subspan(1)) {
    if (size >= 3) holes.push_back(clipper.addLoop(points.subspan(first, size), first, true));
    first += size;
  }
  clipper.joinHoles(std::move(holes));
  return clipper.clip();
}

}  // namespace tellurion
