#include "engine/drawn/shapes.h"

#include <fmt/format.h>

namespace tellurion {

void addPath(SymbolShape& shape, const Polyline& points, bool closed) {
  if (points.size() < 2) return;
  (shape.verbs += 'M').append(points.size() - 1, 'L').append(closed ? "Z" : "");
  shape.points.insert(shape.points.end(), points.begin(), points.end());
}

SymbolShape lineShape(const Polyline& points, Rgba colour, double width,
                      std::vector<double> dashes) {
  SymbolShape shape{.stroke = colour, .width = width, .dashes = std::move(dashes)};
  addPath(shape, points, false);
  return shape;
}

SymbolShape areaShape(const Polyline& points, Rgba fill, Rgba stroke, double width) {
  SymbolShape shape{.fill = fill, .stroke = stroke, .width = width};
  addPath(shape, points, true);
  return shape;
}

SymbolShape hatchShape(const Panel& panel, double apart, Rgba colour, double width) {
  SymbolShape shape{.stroke = colour, .width = width};
  // Along each line x + y is constant.
  for (auto i = std::lround(std::ceil((panel.left() + panel.top()) / apart));; ++i) {
    const double sum = static_cast<double>(i) * apart;
    if (sum >= panel.right() + panel.bottom()) return shape;
    const double from = std::max(panel.left(), sum - panel.bottom());
    const double to = std::min(panel.right(), sum - panel.top());
    addPath(shape, {{from, sum - from}, {to, sum - to}}, false);
  }
}

double roundStep(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

std::string groupedText(double number, double step) {
  const auto decimals = static_cast<int>(std::max(0.0, std::ceil(-std::log10(step) - 1e-9)));
  std::string text = fmt::format("{:.{}f}", std::abs(number), decimals);
  for (std::size_t end = std::min(text.find('.'), text.size()); end > 3; end -= 3) {
    text.insert(end - 3, 1, ',');
  }
  return number < 0 && text.find_first_not_of("0.") != std::string::npos ? '-' + text : text;
}

}  // namespace tellurion
