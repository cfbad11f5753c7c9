// The lines and areas of charts, legends and map sheets.
#pragma once

#include <glm/common.hpp>

#include "assets/drawing.h"

namespace tellurion {

using Polyline = std::vector<glm::dvec2>;

// With y downwards.
struct Panel {
  glm::dvec2 topLeft{}, size{};

  double left() const { return topLeft.x; }
  double top() const { return topLeft.y; }
  double right() const { return topLeft.x + size.x; }
  double bottom() const { return topLeft.y + size.y; }
  glm::dvec2 middle() const { return topLeft + size / 2.0; }
  Polyline corners() const {
    return {topLeft, {right(), top()}, topLeft + size, {left(), bottom()}};
  }
};

enum class Align : std::uint8_t { kLeft, kCentre, kRight };

// How text is set. It stands on its baseline.
struct Lettering {
  double size;  // Of an em.
  Rgba colour;
  bool bold = false;
  Align align = Align::kLeft;

  double startOf(double x, double width) const { return x - width * static_cast<int>(align) / 2; }
};

void addPath(SymbolShape& shape, const Polyline& points, bool closed);

SymbolShape lineShape(const Polyline& points, Rgba colour, double width,
                      std::vector<double> dashes = {});
SymbolShape areaShape(const Polyline& points, Rgba fill, Rgba stroke = {}, double width = 0);

// Diagonal lines across a panel. Those of all panels line up.
SymbolShape hatchShape(const Panel& panel, double apart, Rgba colour, double width);

constexpr Rgba withAlpha(Rgba colour, std::uint8_t alpha) {
  return {colour.r, colour.g, colour.b, alpha};
}

// The least of 1, 2 or 5 times a power of ten that is no less than `least`.
double roundStep(double least);

// "25,000", "-0.5": with as many decimals as multiples of `step` need.
std::string groupedText(double number, double step = 1);

}  // namespace tellurion
