#include "render/markers/badges.h"
#include "assets/halo.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace tellurion {
namespace {

constexpr Rgba kWhite{255, 255, 255, 255};
constexpr Rgba kInk{24, 29, 37, 255};

Rgba withAlpha(Rgba colour, double share) {
  colour.a = static_cast<std::uint8_t>(std::lround(colour.a * share));
  return colour;
}

glm::ivec2 sizeOf(const Image& image) {
  return {image.width, image.height};
}

// Returns where its corner went.
glm::ivec2 layInMiddle(Image& below, const Image& above) {
  const glm::ivec2 corner = (sizeOf(below) - sizeOf(above)) / 2;
  for (int y = 0; y < above.height; ++y) {
    for (int x = 0; x < above.width; ++x)
      below.at(corner.x + x, corner.y + y) =
          over(above.at(x, y), below.at(corner.x + x, corner.y + y));
  }
  return corner;
}

struct Band {
  double outer, inner;  // Radii. A disc has an inner one below 0.
  Rgba colour;
};

// The first is the widest, and lies beneath. The image has room for `content`, exactly centred.
Image bands(std::initializer_list<Band> all, glm::ivec2 content = glm::ivec2(0)) {
  const glm::ivec2 spare = static_cast<int>(std::ceil(2 * all.begin()->outer)) - content;
  const glm::ivec2 size = content + 2 * glm::max((spare + 1) / 2, 0);
  Image image(size.x, size.y, {0, 0, 0, 0});
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const double radius = glm::length(glm::dvec2(x, y) + 0.5 - glm::dvec2(size) / 2.0);
      for (const Band& band : all) {
        const double inside = std::min(band.outer - radius, radius - band.inner);
        image.at(x, y) =
            over(withAlpha(band.colour, std::clamp(inside + 0.5, 0.0, 1.0)), image.at(x, y));
      }
    }
  }
  return image;
}

}  // namespace

SymbolImage highlighted(const SymbolImage& symbol, double scale) {
  const glm::ivec2 size = sizeOf(symbol.image);
  double reach = 0;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (symbol.image.at(x, y).a < 128) continue;
      reach = std::max(reach, glm::length(glm::dvec2(x, y) + 0.5 - glm::dvec2(size) / 2.0));
    }
  }
  const double inner = reach + 2.5 * scale;
  Image image = bands({{inner + 3.5 * scale, -1, withAlpha(kInk, 0.45)},
                       {inner + 2.5 * scale, inner, kSelectionColour}},
                      size);
  const glm::ivec2 corner = layInMiddle(image, symbol.image);
  return {std::move(image), symbol.anchor + corner};
}

Image clusterBadge(const Image& count, Rgba rim, double scale) {
  const double radius =
      std::clamp(count.width / 2.0 + 6 * scale, 14 * scale, kLargestClusterPixels * scale / 2);
  Image image = bands({{radius, -1, withAlpha(kInk, 0.6)},
                       {radius - scale, -1, rim},
                       {radius - 3.5 * scale, -1, kInk}},
                      sizeOf(count));
  layInMiddle(image, count);
  return image;
}

std::string countText(std::size_t count) {
  if (count < 1000) return fmt::format("{}", count);
  const bool millions = count >= 1'000'000;
  const std::size_t tenths = count / (millions ? 100'000 : 100);
  const char unit = millions ? 'M' : 'k';
  if (tenths >= 100 || tenths % 10 == 0) return fmt::format("{}{}", tenths / 10, unit);
  return fmt::format("{}.{}{}", tenths / 10, tenths % 10, unit);
}

Image handleBadge(Handle::Look look, double scale) {
  if (look == Handle::Look::kMidpoint) {
    return bands(
        {{4.5 * scale, -1, withAlpha(kInk, 0.6)}, {3.5 * scale, -1, withAlpha(kWhite, 0.7)}});
  }
  const bool active = look == Handle::Look::kActive;
  const double radius = (active ? 8 : 7) * scale;
  return bands({{radius, -1, withAlpha(kInk, 0.7)},
                {radius - scale, -1, active ? kWhite : kSelectionColour},
                {radius - 2.5 * scale, -1, active ? kSelectionColour : kWhite}});
}

}  // namespace tellurion
