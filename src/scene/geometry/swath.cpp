// Outlines are laid out on the ellipsoid, so widths are true at any length. They cross themselves
// at each inner corner and wherever the line does, which Clipper then resolves in a plane.
#include "scene/geometry/swath.h"

#include <clipper.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <span>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

constexpr double kArcStepDegrees = 5;  // A chord then sags by 0.095% of the radius.
constexpr double kHeadLength = 1.5;    // In widths of the shaft.
constexpr std::ptrdiff_t kEdgesInPiece = 12;

enum class Ends : std::uint8_t { kRound, kFlat };

// Stereographic, so that it holds all the globe but the one point opposite its middle.
class Plane {
 public:
  explicit Plane(LatLon middle) : frame_(ecefFromLocal(middle)) {}

  ClipperLib::IntPoint pointOf(LatLon place) const {
    const glm::dvec3 local = upAt(place) * frame_;
    const double scale = kUnits / std::max(1 + local.z, 1e-6);
    return {std::llround(local.x * scale), std::llround(local.y * scale)};
  }
  LatLon placeOf(ClipperLib::IntPoint point) const {
    const glm::dvec2 at = glm::dvec2(point.X, point.Y) / kUnits;
    return placeWithNormal(frame_ * glm::normalize(glm::dvec3(2.0 * at, 1 - glm::dot(at, at))));
  }

 private:
  static constexpr double kUnits = 1e10;  // One is 1.3 mm in the middle.
  glm::dmat3 frame_;
};

// Without repeated vertices, and in steps so short that an edge beside them is nearly straight.
std::vector<LatLon> spineOf(const Path& line, double half, const Ellipsoid& on) {
  const double tolerance = std::max(half / 2000, 0.01);
  const double step = std::sqrt(4 * tolerance * on.equatorialRadius);
  std::vector<LatLon> spine{line.front().place};
  for (const Position& vertex : line) {
    const LatLon from = spine.back();
    const Course edge = courseBetween(from, vertex.place, on);
    if (edge.metres < tolerance) continue;
    const int steps = static_cast<int>(std::ceil(edge.metres / step));
    for (int i = 1; i < steps; ++i)
      spine.push_back(destination(from, {edge.metres * i / steps, edge.bearing}, on));
    spine.push_back(vertex.place);
  }
  return spine;
}

// Adds the left side of the spine, after the end at its start.
void addSide(const std::vector<LatLon>& spine, double half, Ends ends, std::vector<LatLon>& outline,
             const Ellipsoid& on) {
  for (std::size_t i = 0; i == 0 || i + 1 < spine.size(); ++i) {
    const auto add = [&](double bearing) {
      outline.push_back(destination(spine[i], {half, Degrees(bearing - 90)}, on));
    };
    const double out = spine.size() > 1  ? courseBetween(spine[i], spine[i + 1], on).bearing.degrees
                       : outline.empty() ? 0
                                         : 180;
    const double back = i == 0 ? out : courseBetween(spine[i], spine[i - 1], on).bearing.degrees;
    double turn = std::remainder(out - back - 180, 360);
    if (turn < -179.999) turn += 360;  // Both sides go round a hairpin.

    if (std::abs(turn) > 1e-3) add(out - turn);
    if (turn < -1e-3) outline.push_back(spine[i]);
    const int steps =
        i == 0 && ends == Ends::kFlat ? 1 : static_cast<int>(std::ceil(turn / kArcStepDegrees));
    for (int step = steps - 1; step > 0; --step) add(out - turn * step / steps);
    add(out);
  }
}

// Clockwise.
std::vector<LatLon> outlineOf(const Path& line, double half, Ends ends, const Ellipsoid& on) {
  std::vector<LatLon> spine = spineOf(line, half, on), outline;
  addSide(spine, half, ends, outline, on);
  std::ranges::reverse(spine);
  addSide(spine, half, ends, outline, on);
  return outline;
}

// The part of a line up to a distance, which is less than its length.
Path startOf(const Path& line, double metres, const Ellipsoid& on) {
  Path start{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double edge = courseBetween(line[i - 1].place, line[i].place, on).metres;
    start.push_back(edge > metres ? between(line[i - 1], line[i], metres / edge, on) : line[i]);
    if (edge > metres) break;
    metres -= edge;
  }
  return start;
}

// Joins outlines, and gives each vertex the height of the nearest point of the lines.
class Union {
 public:
  explicit Union(const std::vector<Path>& lines) : plane_(middleOfAll(lines)) {
    for (const Path& line : lines) {
      for (std::size_t i = 0; i < line.size(); ++i) {
        const auto point = plane_.pointOf(line[i].place);
        vertices_.push_back({{point.X, point.Y}, line[i].height, i > 0});
        level_ = level_ && line[i].height == vertices_.front().height;
      }
    }
  }

  void add(const std::vector<LatLon>& outline) {
    ClipperLib::Path path;
    for (const LatLon place : outline) path.push_back(plane_.pointOf(place));
    outlines_.push_back(std::move(path));
  }

  std::vector<Polygon> areas() const {
    ClipperLib::PolyTree tree;
    unite(outlines_, tree);
    std::vector<Polygon> areas;
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node; node = node->GetNext()) {
      if (node->IsHole()) continue;
      Polygon& area = areas.emplace_back(Polygon{loopOf(node->Contour)});
      for (const ClipperLib::PolyNode* hole : node->Childs)
        area.holes.push_back(loopOf(hole->Contour));
    }
    return areas;
  }

 private:
  struct Vertex {
    glm::dvec2 point;
    StatedHeight height;
    bool joined;  // To the one before.
  };

  // By halves, so that most edges are gone before they can cross the rest.
  template <class Loops>
  static void unite(std::span<const ClipperLib::Path> outlines, Loops& united) {
    ClipperLib::Clipper clipper(ClipperLib::ioPreserveCollinear);
    if (outlines.size() == 1) clipper.AddPath(outlines[0], ClipperLib::ptSubject, true);
    if (outlines.size() > 1) {
      for (const auto half :
           {outlines.first(outlines.size() / 2), outlines.subspan(outlines.size() / 2)}) {
        ClipperLib::Paths loops;
        unite(half, loops);
        clipper.AddPaths(loops, ClipperLib::ptSubject, true);
      }
    }
    clipper.Execute(ClipperLib::ctUnion, united, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
  }

  static LatLon middleOfAll(const std::vector<Path>& lines) {
    Path all;
    for (const Path& line : lines) all.insert(all.end(), line.begin(), line.end());
    return all.empty() ? LatLon() : middleOf(all);
  }

  StatedHeight heightAt(glm::dvec2 point) const {
    StatedHeight height = vertices_.front().height;
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; !level_ && i < vertices_.size(); ++i) {
      const Vertex& to = vertices_[i];
      const Vertex& from = to.joined ? vertices_[i - 1] : to;
      const glm::dvec2 edge = to.point - from.point;
      const double share = std::clamp(
          glm::dot(point - from.point, edge) / std::max(glm::dot(edge, edge), 1.0), 0.0, 1.0);
      const double distance = glm::distance(point, from.point + edge * share);
      if (distance >= nearest) continue;
      nearest = distance;
      height = heightBetween(from.height, to.height, share);
    }
    return height;
  }

  Path loopOf(const ClipperLib::Path& contour) const {
    Path loop;
    for (const auto point : contour)
      loop.push_back({plane_.placeOf(point), heightAt({point.X, point.Y})});
    return loop;
  }

  Plane plane_;
  std::vector<Vertex> vertices_;
  bool level_ = true;
  std::vector<ClipperLib::Path> outlines_;
};

}  // namespace

std::vector<Polygon> corridorAlong(const std::vector<Path>& lines, double widthMetres,
                                   const Ellipsoid& on) {
  Union all(lines);
  for (const Path& line : lines) {
    // In pieces that share their ends: the outline of a whole GPS track crosses itself too often.
    for (std::ptrdiff_t first = 0; first < std::ssize(line); first += kEdgesInPiece) {
      const Path piece(line.begin() + first,
                       line.begin() + std::min(first + kEdgesInPiece + 1, std::ssize(line)));
      all.add(outlineOf(piece, widthMetres / 2, Ends::kRound, on));
    }
  }
  return all.areas();
}

std::vector<Polygon> arrowsAlong(const std::vector<Path>& lines, double widthMetres,
                                 const Ellipsoid& on) {
  Union all(lines);
  for (const Path& line : lines) {
    const double length = lengthOf(line, false, on);
    if (length == 0) continue;
    Path shaft = startOf(line, length - std::min(kHeadLength * widthMetres, length / 2), on);
    const Position neck = shaft.back();
    const double bearing = courseBetween(neck.place, line.back().place, on).bearing.degrees;
    all.add({destination(neck.place, {widthMetres, Degrees(bearing - 90)}, on), line.back().place,
             destination(neck.place, {widthMetres, Degrees(bearing + 90)}, on)});
    // Into the head, so that no gap opens between them.
    shaft.push_back(between(neck, line.back(), 0.1, on));
    all.add(outlineOf(shaft, widthMetres / 2, Ends::kFlat, on));
  }
  return all.areas();
}

}  // namespace tellurion::scene
