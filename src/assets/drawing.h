// Line art as data/symbols holds it, and its painting.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "assets/symbols.h"

namespace tellurion {

struct SymbolShape {
  std::string verbs;               // SVG's M, L, Q, C and Z.
  std::vector<glm::dvec2> points;  // Theirs, one after another.
  Rgba fill{}, stroke{};
  double width = 0;
  bool round = false;          // The stroke's ends and corners.
  std::vector<double> dashes;  // Dash, gap, dash, ...
};

// From the bottom up.
using Drawing = std::vector<SymbolShape>;

// The colours that a drawing leaves to whoever uses it.
struct Inks {
  Rgba line{}, fill{};
};

// Shapes are separated by ';', and each is "FILL STROKE WIDTH butt|round DASHES PATH". A colour is
// "line", "fill", "-" or hexadecimal RRGGBB.
Drawing parseDrawing(std::string_view text, const Inks& inks);

SymbolShape discShape(glm::dvec2 centre, double radius, Rgba colour);

void append(Drawing& drawing, const Drawing& above);

// Multiplies all lengths by `scale`, and then moves by `offset`.
void transform(Drawing& drawing, double scale, glm::dvec2 offset);

// It leans towards the wider, since a line that is too thin looks faint beside its neighbours.
inline double wholeWidth(double pixels) {
  return std::max(1.0, std::floor(pixels + 0.7));
}

// Moves a shape's level and upright strokes onto whole pixels, so that they are sharp.
void fitToPixels(SymbolShape& shape);

// Within the limits that symbols.h gives.
inline double usableScale(double scale) {
  return scale > 0.125 ? std::min(scale, 16.0) : 0.125;
}

// The drawing is in pixels, and its origin becomes the anchor.
SymbolImage paint(const Drawing& drawing);

SymbolImage withHalo(const SymbolImage& symbol, Rgba colour, double radius);

// Without the rows and columns at its edges that are transparent.
SymbolImage cropped(const SymbolImage& symbol);

}  // namespace tellurion
