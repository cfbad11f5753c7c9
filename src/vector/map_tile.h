#pragma once

#include <variant>

#include "vector/simple_style.h"

namespace tellurion {

// A vector tile made ready to draw: its paths, in groups that look alike.
struct MapTile {
  struct Piece {
    Slice vertices;
    Envelope envelope;
  };
  struct Group {
    std::variant<MapClass, SimpleStyle> look;
    Shape shape;
    std::vector<Piece> pieces;
  };

  static MapTile of(VectorTile tile, bool isStreetMap);

  // Whether any feature may lie in this box.
  bool reaches(const Envelope& box) const;
  // Whether a point, a line or the edge of an area may.
  bool hasDetailIn(const Envelope& box) const;
  std::size_t bytes() const;

  bool isStreetMap = false;
  std::optional<Envelope> extract;  // Nothing is drawn outside it.
  std::vector<Group> groups;
  std::vector<Vertex> vertices;
};

// Where a tile lies on a canvas, in pixels.
struct TilePlacement {
  glm::dvec2 corner;
  double side;

  glm::dvec2 pixelOf(Vertex vertex) const {
    return corner + glm::dvec2(vertex) * (side / kTileUnits);
  }

  // The tile's units that lie within `margin` pixels of a canvas.
  Envelope unitsIn(glm::dvec2 canvasSize, double margin) const;
};

using Stylist = std::function<std::vector<Coat>(const MapTile::Group&)>;

void paint(const MapTile& tile, const TilePlacement& placement, const Stylist& stylist,
           Canvas& canvas);

}  // namespace tellurion
