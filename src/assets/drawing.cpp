#include "assets/drawing.h"

#include <glm/common.hpp>

#include <algorithm>

#include "assets/halo.h"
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

std::size_t pointsOf(char verb) {
  return verb == 'Z' ? 0 : verb == 'Q' ? 2 : verb == 'C' ? 3 : 1;
}

SymbolShape parseShape(std::string_view text, const Inks& inks) {
  const auto word = [&] { return takeField(text, ' '); };
  const auto number = [&] { return numberIn(word()).value_or(0); };
  SymbolShape shape;
  shape.fill = colourIn(word(), inks);
  shape.stroke = colourIn(word(), inks);
  shape.width = number();
  shape.round = word() == "round";
  for (std::string_view dashes = word(); !dashes.empty() && dashes != "-";) {
    shape.dashes.push_back(numberIn(takeField(dashes, ',')).value_or(1));
  }
  while (!text.empty()) {
    const std::string_view verb = word();
    if (verb.size() != 1) break;
    shape.verbs += verb;
    for (std::size_t i = 0; i < pointsOf(verb[0]); ++i) {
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

SymbolShape discShape(glm::dvec2 centre, double radius, Rgba colour) {
  // Just short of 4 (√2 - 1) / 3, so that the curves stay inside the circle.
  constexpr double kHandle = 0.5515;
  SymbolShape disc{.verbs = "MCCCCZ", .points = {centre + glm::dvec2(radius, 0)}, .fill = colour};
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
  for (SymbolShape& shape : drawing) {
    for (glm::dvec2& point : shape.points) point = point * scale + offset;
    for (double& dash : shape.dashes) dash *= scale;
    shape.width *= scale;
  }
}

void fitToPixels(SymbolShape& shape) {
  constexpr double kShortest = 3, kSame = 0.05;
  // Only letters have quadratic curves, and heavier outlines would clog them.
  if (shape.stroke.a == 0 || shape.verbs.find('Q') != std::string::npos) return;
  const double width = wholeWidth(shape.width);
  const std::vector<glm::dvec2> points = shape.points;
  // All points in line with the stroke move with it, so that curves still meet it smoothly.
  const auto fit = [&](glm::dvec2 from, glm::dvec2 to) {
    for (const int axis : {0, 1}) {
      const glm::dvec2 span = glm::abs(to - from);
      if (span[axis] > kSame || span[1 - axis] < kShortest) continue;
      shape.width = width;
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (std::abs(points[i][axis] - from[axis]) > kSame) continue;
        shape.points[i][axis] = std::floor(from[axis] - width / 2 + 0.5) + width / 2;
      }
    }
  };
  std::size_t next = 0, start = 0;
  for (const char verb : shape.verbs) {
    if (verb == 'M') start = next;
    if (next > 0 && (verb == 'L' || verb == 'Z')) {
      fit(points[next - 1], points[verb == 'L' ? next : start]);
    }
    next += pointsOf(verb);
  }
}

SymbolImage withHalo(const SymbolImage& symbol, Rgba colour, double radius) {
  const auto margin = static_cast<int>(std::ceil(radius));
  Image image(symbol.image.width + 2 * margin, symbol.image.height + 2 * margin);
  for (int y = 0; y < symbol.image.height; ++y) {
    std::ranges::copy(symbol.image.row(y), &image.at(margin, margin + y));
  }
  Raster<std::uint8_t> coverage(image.width, image.height);
  std::ranges::transform(image.pixels, coverage.pixels.begin(), &Rgba::a);
  const Raster<std::uint8_t> halo = haloOf(coverage, radius);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = over(image.pixels[i], thinned(colour, halo.pixels[i]));
  }
  return cropped({std::move(image), symbol.anchor + margin});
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
