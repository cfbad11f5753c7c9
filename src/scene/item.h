// The things on the map, as plain data.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "geo/coordinates.h"
#include "scene/attributes.h"
#include "scene/id.h"
#include "scene/time.h"
#include "tiles/raster.h"

namespace tellurion::scene {

inline constexpr std::size_t kMaxItems = 2'000'000;  // In one scene.

// Where no height is known, it lies on the ground.
struct Position {
  LatLon place;
  StatedHeight height{0, Datum::kGround};
  bool operator==(const Position&) const = default;
};

enum class Dash : std::uint8_t { kSolid, kDashed, kDotted };

// Sizes are pixels at a display scale of 1.
struct Style {
  Rgba stroke{255, 176, 32, 255};  // Of lines, trails, text and civil symbols.
  Rgba fill{255, 176, 32, 56};
  float width = 2;
  float symbolScale = 1;
  Dash dash = Dash::kSolid;
  bool labelled = true;
  std::int8_t priority = 0;  // Where labels compete, the highest shows.
  bool operator==(const Style&) const = default;
};

// Along the geodesic that leaves the item's position on `course`.
struct Motion {
  double metresPerSecond = 0;
  Degrees course;
  std::optional<Time> since;  // When it was at its position. By default, at Settings::epoch.
  bool operator==(const Motion&) const = default;
};

struct Fix {
  Time time;
  Position position;
  bool operator==(const Fix&) const = default;
};

// Timed positions. Between segments, as where a GPS was off, the item waits and no trail is drawn.
struct Track {
  std::vector<std::vector<Fix>> segments;  // None is empty. Times never fall within one.
  std::optional<Seconds> trail;            // How far back it is drawn. By default, all of it.
  bool operator==(const Track&) const = default;
};

// What looks out from a ring's centre.
struct Sensor {
  // Above the ground, or above the ring or its entity if that is aloft.
  double eyeMetres = 2;
  StatedHeight target{2, Datum::kGround};
  double refraction = 1.0 / 7;  // That of light; radio's is 1/4.
  Degrees lowestElevation{-90}, highestElevation{90};
  bool operator==(const Sensor&) const = default;
};

// Centred on the item. Ranges are geodesic, along the ellipsoid; a dome's are straight.
struct Ring {
  enum class Form : std::uint8_t { kDraped, kCylinder, kDome };
  Form form = Form::kDraped;
  double innerMetres = 0, outerMetres = 1000;
  Degrees bearing;  // Of the sector's middle, from true north.
  Degrees sweep{360};
  // They cut a cylinder or a dome. Above ground, they count from the ground at the centre. By
  // default the floor is the terrain, and a cylinder is as high as its range.
  std::optional<StatedHeight> floor, ceiling;
  Id follows;                    // An entity to be centred on instead, while it exists.
  std::optional<Sensor> sensor;  // With one, it is filled only where the sensor sees.
  bool operator==(const Ring&) const = default;
};

// Vertices are joined by geodesics. A polygon's loops do not repeat their first vertex.
using Path = std::vector<Position>;
struct Polygon {
  Path outer;  // In either direction: the inside is the smaller side.
  std::vector<Path> holes;
  bool operator==(const Polygon&) const = default;
};
struct Figure {
  std::vector<Position> points;
  std::vector<Path> lines;
  std::vector<Polygon> areas;
  bool operator==(const Figure&) const = default;
};

struct Drawing {
  enum class Kind : std::uint8_t {
    kPlain,       // The figure as it is: lines, areas, points or a mixture.
    kRoute,       // Lines whose vertices are waypoints.
    kCorridor,    // All that lies within half of `widthMetres` of the lines.
    kArrow,       // A shaft of `widthMetres` along each line, with its head at the end.
    kBoundary,    // Lines, drawn with a dash and a dot.
    kText,        // No figure: the item's name, at its position.
    kSectorGrid,  // One area of four corners, clockwise from cell A1's, cut into named cells.
  };
  Kind kind = Kind::kPlain;
  Figure figure;
  double widthMetres = 0;
  int rows = 1, columns = 1;
  bool extruded = false;                   // Walls run from its vertices to the ground.
  std::vector<std::string> waypointNames;  // Of a route, if it has any: one for each vertex.
  bool operator==(const Drawing&) const = default;
};

// A picture laid on the ground.
struct GroundImage {
  std::string image;              // A key of Scene::images.
  std::array<LatLon, 4> corners;  // Of the picture, anticlockwise from its bottom left.
  Rgba tint{255, 255, 255, 255};
  bool operator==(const GroundImage&) const = default;
};

using Shape = std::variant<Ring, Drawing, GroundImage>;

// A pointer that compares by what it points to.
template <class T>
struct Shared : std::shared_ptr<const T> {
  Shared() = default;
  Shared(T value)  // NOLINT(google-explicit-constructor): it stands for the value.
      : std::shared_ptr<const T>(std::make_shared<const T>(std::move(value))) {}
  bool operator==(const Shared& other) const {
    return this->get() == other.get() || (*this && other && **this == *other);
  }
};

// In scene/node.h, scene/animation.h and scene/orbit.h.
struct Node;
struct Animation;
struct Orbit;
bool operator==(const Node& a, const Node& b);
bool operator==(const Animation& a, const Animation& b);
bool operator==(const Orbit& a, const Orbit& b);

// An entity, or with a shape an overlay.
struct Item {
  Id id;
  std::string name;
  // As assets/symbols.h spells it, or kImageSymbol and a key of Scene::images. Empty gives an
  // entity a dot, and an overlay no symbol.
  std::string symbol;
  Position position;  // A drawing with a figure, and a ground image, do not use it.
  Style style;
  bool visible = true;
  bool clamped = true;  // It lies on the ground, and its heights are only kept.
  Attributes attributes;
  Shared<Motion> motion;
  Shared<Track> track;  // It outranks `position` and `motion`.
  Shared<Orbit> orbit;  // And this outranks them all.
  Shared<Period> shownDuring;
  Shared<Shape> shape;
  Shared<Node> node;
  Shared<Animation> animation;

  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(shape.get());
  }
  bool operator==(const Item&) const = default;
};

inline constexpr std::string_view kImageSymbol = "image:";

using ItemPtr = std::shared_ptr<const Item>;

}  // namespace tellurion::scene
