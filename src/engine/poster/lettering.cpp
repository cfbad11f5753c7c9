#include "engine/poster/lettering.h"

#include <glm/glm.hpp>

namespace tellurion {
namespace {

// Premultiplied, and clear beyond the image.
glm::vec4 texelOf(const Image& image, int x, int y) {
  if (x < 0 || y < 0 || x >= image.width || y >= image.height) return glm::vec4(0);
  const Rgba texel = image.at(x, y);
  return glm::vec4(texel.r, texel.g, texel.b, 1) * (static_cast<float>(texel.a) / 255);
}

glm::vec4 filtered(const Image& image, glm::vec2 point) {
  const glm::ivec2 first(glm::floor(point - 0.5F));
  const glm::vec2 share = point - 0.5F - glm::vec2(first);
  const auto along = [&](int y) {
    return glm::mix(texelOf(image, first.x, y), texelOf(image, first.x + 1, y), share.x);
  };
  return glm::mix(along(first.y), along(first.y + 1), share.y);
}

// As SpritePass does it.
void paint(Image& rows, int top, const Image& image, const Sprite& placing) {
  const glm::vec2 corner = placing.topLeft - glm::vec2(0, top);
  const glm::vec2 right = placing.right * static_cast<float>(image.width);
  const glm::vec2 down = placing.down * static_cast<float>(image.height);
  const glm::ivec2 first(
      glm::max(corner + glm::min(right, 0.0F) + glm::min(down, 0.0F) - 1.0F, 0.0F));
  const glm::ivec2 end(glm::min(corner + glm::max(right, 0.0F) + glm::max(down, 0.0F) + 2.0F,
                                glm::vec2(rows.width, rows.height)));
  const glm::mat2 toTexels = glm::inverse(glm::mat2(placing.right, placing.down));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const glm::vec4 ink =
          placing.opacity * filtered(image, toTexels * (glm::vec2(x, y) + 0.5F - corner));
      Rgba& pixel = rows.at(x, y);
      const glm::u8vec3 mixed(glm::vec3(pixel.r, pixel.g, pixel.b) * (1 - ink.a) + glm::vec3(ink) +
                              0.5F);
      pixel = {mixed.r, mixed.g, mixed.b, pixel.a};
    }
  }
}

}  // namespace

Result<> PosterLettering::layOut(const Snapshot& snapshot, const Picture& noted, bool panorama,
                                 ViewState& state) {
  overlays_ = noted.overlays;
  return layout_.layOutWhole({snapshot.view(), panorama}, snapshot, noted, {}, state)
      .map([this](std::vector<Sprite> sprites) { sprites_ = std::move(sprites); });
}

void PosterLettering::paintOn(Image& rows, int top) const {
  for (const Sprite& sprite : sprites_) paint(rows, top, sprite.image->pixels, sprite);
  for (const Overlay& overlay : overlays_) {
    if (overlay.image) paint(rows, top, *overlay.image, {nullptr, overlay.topLeft});
  }
}

}  // namespace tellurion
