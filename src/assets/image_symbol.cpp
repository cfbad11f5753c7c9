#include <glm/common.hpp>

#include "assets/drawing.h"
#include "assets/svg.h"
#include "tiles/blend.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr double kSidePixels = 32;

// Resamples the rows to `width` with a tent filter, and returns them as columns.
Raster<Float4> resampledAndTurned(const Raster<Float4>& source, int width) {
  const double step = static_cast<double>(source.width) / width, reach = std::max(step, 1.0);
  Raster<Float4> turned(source.height, width, Float4{});
  for (int x = 0; x < width; ++x) {
    const double centre = (x + 0.5) * step - 0.5;
    const int first = std::max(0, static_cast<int>(std::ceil(centre - reach)));
    const int last = std::min(source.width - 1, static_cast<int>(centre + reach));
    for (int y = 0; y < source.height; ++y) {
      Float4 sum{};
      float total = 0;
      for (int i = first; i <= last; ++i) {
        const auto weight = static_cast<float>(reach - std::abs(i - centre));
        sum += source.at(i, y) * weight;
        total += weight;
      }
      turned.at(y, x) = sum / total;
    }
  }
  return turned;
}

Image fitted(Image image, int side) {
  const glm::dvec2 extent(image.width, image.height);
  const glm::ivec2 size(glm::max(glm::round(extent * (side / std::max(extent.x, extent.y))), 1.0));
  while (std::max(image.width, image.height) >= 8 * side) image = halved(image);

  const Blender<Rgba> blender;
  Raster<Float4> blends(image.width, image.height, Float4{});
  std::ranges::transform(image.pixels, blends.pixels.begin(),
                         [&](Rgba pixel) { return blender.blendOf(pixel); });
  blends = resampledAndTurned(resampledAndTurned(blends, size.x), size.y);
  Image fit(size.x, size.y);
  std::ranges::transform(blends.pixels, fit.pixels.begin(),
                         [&](Float4 blend) { return blender.pixelOf(blend); });
  return fit;
}

}  // namespace

Result<SymbolImage> drawImageSymbol(ByteSpan file, double scale) {
  const auto side = static_cast<int>(std::lround(kSidePixels * usableScale(scale)));
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  Result<Image> image = decodeImage(file);
  if (image) {
    image = fitted(std::move(*image), side);
  } else if (text.find("<svg") != std::string_view::npos) {
    image = drawSvg(text, side);
  }
  if (!image) {
    return fail(image.error().kind, "{}. A symbol's image is a PNG, JPEG, WebP or SVG file.",
                image.error().message);
  }
  const glm::ivec2 middle(image->width / 2, image->height / 2);
  SymbolImage symbol = cropped({std::move(*image), middle});
  if (symbol.image.empty()) {
    return fail(ErrorKind::kInvalid,
                "the image shows nothing. If it links to other pictures, embed them in it.");
  }
  return symbol;
}

}  // namespace tellurion
