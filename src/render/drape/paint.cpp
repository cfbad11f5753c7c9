#include "render/drape/paint.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tellurion {
namespace {

constexpr double kMaxWidth = 256;

int patternOf(const scene::Item& item) {
  if (item.style.dash == scene::Dash::kDashed) return glsl::kDashed;
  if (item.style.dash == scene::Dash::kDotted) return glsl::kDotted;
  const auto* drawing = item.as<scene::Drawing>();
  return drawing && drawing->kind == scene::Drawing::Kind::kBoundary ? glsl::kDashDot
                                                                     : glsl::kSolid;
}

}  // namespace

Paint Paint::of(const scene::Item& item, double opacity, double pixelRatio, bool selected) {
  const auto faded = [&](Rgba colour) {
    colour.a = static_cast<std::uint8_t>(std::lround(colour.a * opacity));
    return colour;
  };
  const auto* image = item.as<scene::GroundImage>();
  return {faded(item.style.stroke),
          faded(image ? image->tint : item.style.fill),
          static_cast<float>(std::clamp(item.style.width * pixelRatio, 0.0, kMaxWidth)),
          static_cast<float>(pixelRatio),
          patternOf(item),
          selected};
}

Paint Paint::unfilled() const {
  return {stroke, {}, width, pixelRatio, pattern, selected};
}

Paint Paint::forDots() const {
  return {stroke, {}, width + 6 * pixelRatio, pixelRatio, glsl::kSolid, selected};
}

Paint Paint::forArrowheads() const {
  return {stroke, {}, 1.5F * width + 7 * pixelRatio, pixelRatio, glsl::kArrowheads, false};
}

double Paint::reach() const {
  return width / 2 + 0.5 + (glsl::kCasing + (selected ? glsl::kHalo : 0)) * pixelRatio;
}

double Paint::period() const {
  constexpr std::array kInWidths{1.0, 8.0, 3.0, 13.0, 10.0};
  return kInWidths[static_cast<std::size_t>(pattern)] * std::max(width, 2 * pixelRatio);
}

glm::uvec4 Paint::head(int flags, int backdrop, std::size_t texels) const {
  return {std::bit_cast<std::uint32_t>(stroke), std::bit_cast<std::uint32_t>(fill),
          static_cast<std::uint32_t>(std::lround(width * glsl::kWidthSteps)) |
              static_cast<std::uint32_t>(backdrop) << 16,
          static_cast<std::uint32_t>(flags | pattern | (selected ? glsl::kSelected : 0)) |
              static_cast<std::uint32_t>(texels) << glsl::kFlagBits};
}

}  // namespace tellurion
