#include "engine/drawn/plate.h"

#include "assets/halo.h"
#include "render/text/wrapping.h"

namespace tellurion {
namespace {

TextStyle styleOf(const Lettering& lettering) {
  return {std::clamp(static_cast<int>(std::lround(lettering.size)), 4, 200), lettering.bold};
}

template <class Pixel, class ColourOf>
void layOver(Image& image, const Raster<Pixel>& top, glm::ivec2 at, ColourOf colourOf) {
  for (int y = std::max(0, -at.y); y < std::min(top.height, image.height - at.y); ++y) {
    for (int x = std::max(0, -at.x); x < std::min(top.width, image.width - at.x); ++x) {
      Rgba& pixel = image.at(at.x + x, at.y + y);
      pixel = over(colourOf(top.at(x, y)), pixel);
    }
  }
}

}  // namespace

double Plate::widthOf(std::string_view text, const Lettering& lettering) {
  return typeface_.set(typeface_.characters(text), styleOf(lettering)).width;
}

double Plate::write(std::string_view text, glm::dvec2 at, const Lettering& lettering, double room,
                    Rgba halo) {
  std::u32string characters = typeface_.characters(text);
  std::ranges::replace(characters, U'\n', U' ');
  if (room < lettering.size) return 0;
  auto lines = setWrapped(typeface_, characters, styleOf(lettering), static_cast<float>(room), 1);
  if (lines.empty()) return 0;
  const double width = lines[0].width;
  const glm::ivec2 origin(std::lround(lettering.startOf(at.x, width)), std::lround(at.y));
  texts_.push_back({std::move(lines[0]), origin, lettering, halo});
  return width;
}

Image Plate::painted(glm::ivec2 size, Rgba background) const {
  Image image(size.x, size.y, background);
  if (!shapes_.empty()) {
    const SymbolImage drawn = paint(shapes_);
    layOver(image, drawn.image, -drawn.anchor, std::identity());
  }
  for (const Text& text : texts_) {
    const int em = styleOf(text.lettering).pixelsPerEm;
    const glm::ivec2 pen(em, 2 * em);
    Raster<std::uint8_t> coverage(static_cast<int>(text.line.width) + 2 * em, 3 * em);
    text.line.drawOn(coverage, pen);
    const auto ink = [&](const Raster<std::uint8_t>& mask, Rgba colour) {
      layOver(image, mask, text.origin - pen, [&](std::uint8_t c) { return thinned(colour, c); });
    };
    if (text.halo.a > 0) ink(haloOf(coverage, em / 5.0), text.halo);
    ink(coverage, text.lettering.colour);
  }
  return image;
}

}  // namespace tellurion
