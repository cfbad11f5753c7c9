#include "tiles/void_fill.h"

#include <algorithm>

#include "tiles/blend.h"

namespace tellurion {
namespace {

// Each pass spoils one more texel of the margin. A child needs half of it and one texel more.
constexpr int kPasses = kFillMargin / 2 - 2;

// Binomial, 3 × 3. The outermost texels stay as they are, and so do those that `keep` marks.
void blur(Field& field, Field& across, const KnownMask* keep) {
  const std::size_t count = field.pixels.size();
  for (std::size_t i = 1; i + 1 < count; ++i) {
    across.pixels[i] = (field.pixels[i - 1] + field.pixels[i + 1]) * 0.25F + field.pixels[i] * 0.5F;
  }
  for (int y = 1; y + 1 < field.height; ++y) {
    for (int x = 1; x + 1 < field.width; ++x) {
      if (keep != nullptr && keep->at(x, y) != 0) continue;
      field.at(x, y) = (across.at(x, y - 1) + across.at(x, y + 1)) * 0.25F + across.at(x, y) * 0.5F;
    }
  }
}

void relax(Field& field, const KnownMask* keep) {
  Field across = field;
  for (int pass = 0; pass < kPasses; ++pass) blur(field, across, keep);
}

}  // namespace

void fillFirstLevel(Field& field, const KnownMask& known) {
  // Values hold in full while known texels have this much of the weight around.
  constexpr float kFullWeight = 0.2F;
  Field sums(field.width, field.height, glm::vec2(0)), weights = sums;
  for (std::size_t i = 0; i < field.pixels.size(); ++i) {
    if (known.pixels[i] == 0) continue;
    sums.pixels[i] = field.pixels[i];
    weights.pixels[i] = glm::vec2(1);
  }
  relax(sums, nullptr);
  relax(weights, nullptr);
  for (std::size_t i = 0; i < field.pixels.size(); ++i) {
    if (known.pixels[i] != 0) continue;
    field.pixels[i] = sums.pixels[i] / std::max(weights.pixels[i].x, kFullWeight);
  }
}

void fillFromParent(Field& field, const KnownMask& known, const Field& parent,
                    std::uint32_t quadrant) {
  const glm::ivec2 first =
      glm::ivec2(quadrant & 1, quadrant >> 1) * (kTileSize / 2) + kFillMargin / 2;
  for (int y = 0; y < field.height; ++y) {
    for (int x = 0; x < field.width; ++x) {
      if (known.at(x, y) != 0) continue;
      const auto at = [&](int dx, int dy) {
        return parent.at(first.x + x / 2 + dx * (x % 2 * 2 - 1),
                         first.y + y / 2 + dy * (y % 2 * 2 - 1));
      };
      field.at(x, y) = bilinear(at, 0.25F, 0.25F);
    }
  }
  relax(field, &known);
}

}  // namespace tellurion
