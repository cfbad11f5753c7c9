#include "render/label_image.h"

#include <algorithm>
#include <cmath>

#include "assets/halo.h"
#include "render/text/wrapping.h"

namespace tellurion {
namespace {

// Far more than the lines hold. It bounds the work for a whole document pasted as a name.
constexpr std::size_t kMaxBytes = 4096;

struct Layout {
  std::vector<TextLine> lines;
  double haloWidth;
  int firstBaseline, linePitch;
  glm::ivec2 size{0};
};

// A line has an em above its baseline and a third below, in any script. The few letters that are
// taller reach into the halo's margin.
Layout layOut(Typeface& typeface, std::string_view text, const LabelLook& look) {
  const int em = std::clamp(look.pixelsPerEm, 4, 200);
  const double haloWidth = std::clamp(em / 8.0, 1.0, 8.0);
  const auto margin = static_cast<int>(std::ceil(haloWidth));
  Layout layout{
      setWrapped(typeface, typeface.characters(text.substr(0, kMaxBytes)), {em, look.bold},
                 static_cast<float>(kLabelWidthEms * em), kMaxLabelLines),
      haloWidth, margin + em, em + (em + 1) / 3};
  int ink = 0;
  for (const TextLine& line : layout.lines) ink = std::max(ink, line.inkRight - line.inkLeft);
  if (ink > 0) {
    layout.size = {ink + (look.halo.a > 0 ? 2 * margin : 0),
                   static_cast<int>(layout.lines.size()) * layout.linePitch + 2 * margin};
  }
  return layout;
}

}  // namespace

Image drawLabel(Typeface& typeface, std::string_view text, const LabelLook& look) {
  const Layout layout = layOut(typeface, text, look);
  Raster<std::uint8_t> ink(layout.size.x, layout.size.y);
  int baseline = layout.firstBaseline;
  for (const TextLine& line : layout.lines) {
    line.drawOn(ink, {(ink.width - (line.inkRight - line.inkLeft)) / 2 - line.inkLeft, baseline});
    baseline += layout.linePitch;
  }
  const Raster<std::uint8_t> halo = haloOf(ink, layout.haloWidth);
  Image image(ink.width, ink.height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = over(thinned(look.colour, ink.pixels[i]), thinned(look.halo, halo.pixels[i]));
  }
  return image;
}

glm::ivec2 labelSize(Typeface& typeface, std::string_view text, const LabelLook& look) {
  return layOut(typeface, text, look).size;
}

}  // namespace tellurion
