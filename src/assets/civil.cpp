#include "assets/civil.h"

#include <algorithm>
#include <cmath>

#include "assets/drawing.h"
#include "tiles/srgb.h"

namespace tellurion {
namespace {

constexpr Rgba kDark{22, 26, 32, 255}, kLight{255, 255, 255, 255};
constexpr double kDotPixels = 16, kIconPixels = 15, kAroundIconPixels = 6;

// The anchor is the pixel corner nearest to the centre.
glm::dvec2 centreOfDisc(double diameter) {
  return glm::dvec2(std::fmod(diameter, 2) / 2);
}

// The light rim stands out on dark ground, and the dark edge on snow.
Drawing rimmedDisc(double diameter, Rgba colour, double scale) {
  const glm::dvec2 centre = centreOfDisc(diameter);
  const double radius = diameter / 2;
  colour.a = 255;
  return {discShape(centre, radius, kDark), discShape(centre, radius - 0.8 * scale, kLight),
          discShape(centre, radius - 2.2 * scale, colour)};
}

// White while it has a contrast of 3 to 1, which WCAG 2.1 asks of graphics.
Rgba inkOn(Rgba colour) {
  const auto& linear = srgbTables().linearFromByte;
  const double luminance =
      (0.2126 * linear[colour.r] + 0.7152 * linear[colour.g] + 0.0722 * linear[colour.b]) /
      kLinearWhite;
  return 1.05 / (luminance + 0.05) >= 3 ? kLight : kDark;
}

}  // namespace

const SymbolTable& civilTable() {
  static const SymbolTable kTable("civil.tsv.gz");
  return kTable;
}

std::optional<CivilIcon> civilIcon(std::string_view code) {
  std::string_view row = civilTable().row(code);
  if (row.empty()) return std::nullopt;
  return CivilIcon{takeField(row), takeField(row), takeField(row)};
}

SymbolImage drawDot(Rgba colour, double scale) {
  return paint(rimmedDisc(2 * std::round(kDotPixels * scale / 2), colour, scale));
}

// The icon's square lies on whole pixels, as it was designed to.
SymbolImage drawCivilIcon(const CivilIcon& icon, Rgba colour, double scale) {
  const double side = std::round(kIconPixels * scale);
  const double diameter = side + 2 * std::round(kAroundIconPixels * scale);
  Drawing glyph = parseDrawing(icon.drawing, {.line = inkOn(colour)});
  transform(glyph, side / kIconPixels, centreOfDisc(diameter) - side / 2);
  Drawing drawing = rimmedDisc(diameter, colour, scale);
  append(drawing, glyph);
  return paint(drawing);
}

}  // namespace tellurion
