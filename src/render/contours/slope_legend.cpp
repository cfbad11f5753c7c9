#include "render/contours/slope_legend.h"

#include <glm/common.hpp>

#include "render/contours/slope_classes.h"

namespace tellurion {
namespace {

constexpr double kTextPixels = 11;
constexpr Rgba kPanel{24, 28, 34, 255};
constexpr Rgba kText{240, 242, 245, 255};

struct SlopeClass {
  int leastDegrees;
  Rgba colour;
};
#define SLOPE_CLASS(least, r, g, b) SlopeClass{least, {r, g, b, 255}},
constexpr std::array kClasses{SLOPE_CLASSES(SLOPE_CLASS)};

void paint(Image& panel, const Raster<std::uint8_t>& cover, glm::ivec2 topLeft, Rgba colour) {
  for (int y = 0; y < cover.height; ++y) {
    for (int x = 0; x < std::min(cover.width, panel.width - topLeft.x); ++x) {
      Rgba& pixel = panel.at(topLeft.x + x, topLeft.y + y);
      for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
        pixel.*channel = static_cast<std::uint8_t>(
            pixel.*channel + (colour.*channel - pixel.*channel) * cover.at(x, y) / 255);
      }
    }
  }
}

// Each angle stands at the start of its class.
Image panelOf(Typeface& typeface, const std::string& title, int em) {
  const Raster<std::uint8_t> heading = typeface.draw(title, em);
  const int count = static_cast<int>(kClasses.size());
  const glm::ivec2 padding(em * 2 / 3, em / 3);
  const glm::ivec2 swatch(std::max(3 * em, heading.width / count + 1), em * 3 / 4);
  Image panel(count * swatch.x + 2 * padding.x, 2 * heading.height + swatch.y + 2 * padding.y + 2,
              kPanel);
  paint(panel, heading, padding, kText);
  glm::ivec2 at = padding + glm::ivec2(0, heading.height + 2);
  for (const auto& [least, colour] : kClasses) {
    paint(panel, {swatch.x, swatch.y, 255}, at, colour);
    const char* beyond = least == kClasses.back().leastDegrees ? "+" : "";
    paint(panel, typeface.draw(fmt::format("{}°{}", least, beyond), em),
          at + glm::ivec2(0, swatch.y), kText);
    at.x += swatch.x;
  }
  return panel;
}

}  // namespace

std::optional<double> slopeAveragingMetres(const Snapshot& snapshot) {
  const std::vector<DrawnTile>& tiles = snapshot.tiles();
  const auto averaged = std::ranges::find_if(tiles, [](const DrawnTile& tile) {
    return std::ranges::count(tile.shape->heights->detail().finer, true) > 0;
  });
  if (2 * (averaged - tiles.begin()) >= std::ssize(tiles)) return std::nullopt;
  // A slope is taken between the texels on either side.
  const double metres = 2 * widthInRadians(averaged->shape->heights->key()) *
                        snapshot.body().ellipsoid.equatorialRadius / kTileSize;
  const double unit = std::pow(10, std::floor(std::log10(metres)));
  return std::round(metres / unit) * unit;
}

Result<Overlay> SlopeLegend::overlay(const Snapshot& snapshot, glm::ivec2 bottomRight,
                                     double pixelRatio) {
  if (!typeface_) {
    auto opened = Typeface::open();
    if (!opened) return failure(opened);
    typeface_ = std::move(*opened);
  }
  std::string title = "Slope";
  if (const auto metres = slopeAveragingMetres(snapshot)) {
    title += *metres < 1000 ? fmt::format(" over {:g} m", *metres)
                            : fmt::format(" over {:g} km", *metres / 1000);
    title += ": zoom in for the steepest";
  }
  const int em = static_cast<int>(std::lround(kTextPixels * pixelRatio));
  if (std::pair setting(title, em); setting != setting_) {
    setting_ = std::move(setting);
    image_ = std::make_shared<Image>(panelOf(*typeface_, title, em));
  }
  return Overlay{image_, bottomRight - glm::ivec2(image_->width, image_->height) - em / 2};
}

}  // namespace tellurion
