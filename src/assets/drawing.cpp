#include "assets/drawing.h"

#include <glm/common.hpp>

#include <algorithm>

#include "assets/table.h"
#include "base/text.h"

namespace tellurion {
namespace {

Rgba colourIn(std::string_view word, const Inks& inks) {
  if (word == "-") return {};
  if (word == "line") return inks.line;
  if (word == "fill") return inks.fill;
  unsigned rgb = 0;
  std::from_chars(word.data(), word.data() + word.size(), rgb, 16);
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb), 255};
}

Shape parseShape(std::string_view text, const Inks& inks) {
  const auto word = [&] { return takeField(text, ' '); };
  const auto number = [&] { return numberIn(word()).value_or(0); };
  Shape shape;
  shape.fill = colourIn(word(), inks);
  shape.stroke = colourIn(word(), inks);
  shape.width = number();
  shape.round = word() == "round";
  for (std::string_view dashes = word(); !dashes.empty() && dashes != "-";) {
    shape.dashes.push_back(numberIn(takeField(dashes, ',')).value_or(1));
  }
  while (!text.empty()) {
    const std::string_view verb = word();
    const std::size_t points = std::string_view("ZLQC").find(verb == "M" ? "L" : verb);
    if (verb.size() != 1 || points == std::string_view::npos) break;
    shape.verbs += verb;
    for (std::size_t i = 0; i < points; ++i) {
      const double x = number();
      shape.points.emplace_back(x, number());
    }
  }
  return shape;
}

}  // namespace

Drawing parseDrawing(std::string_view text, const Inks& inks) {
  Drawing drawing;
  while (!text.empty()) drawing.push_back(parseShape(takeField(text, ';'), inks));
  return drawing;
}

Shape discShape(glm::dvec2 centre, double radius, Rgba colour) {
  // Just short of 4 (√2 - 1) / 3, so that the curves stay inside the circle.
  constexpr double kHandle = 0.5515;
  Shape disc{.verbs = "MCCCCZ", .points = {centre + glm::dvec2(radius, 0)}, .fill = colour};
  for (glm::dvec2 from(radius, 0); disc.points.size() < 13;) {
    const glm::dvec2 to(-from.y, from.x);
    disc.points.insert(disc.points.end(),
                       {centre + from + to * kHandle, centre + to + from * kHandle, centre + to});
    from = to;
  }
  return disc;
}

void append(Drawing& drawing, const Drawing& above) {
  drawing.insert(drawing.end(), above.begin(), above.end());
}

void transform(Drawing& drawing, double scale, glm::dvec2 offset) {
  for (Shape& shape : drawing) {
    for (glm::dvec2& point : shape.points) point = point * scale + offset;
    for (double& dash : shape.dashes) dash *= scale;
    shape.width *= scale;
  }
}

SymbolImage cropped(const SymbolImage& symbol) {
  const Image& whole = symbol.image;
  glm::ivec2 low(whole.width, whole.height), high(0);
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x) {
      if (whole.at(x, y).a == 0) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  if (high.x == 0) return {};
  Image image(high.x - low.x, high.y - low.y);
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(&whole.at(low.x, low.y + y), image.width, image.row(y).begin());
  }
  return {std::move(image), symbol.anchor - low};
}

}  // namespace tellurion
