#include "assets/normal_map.h"

namespace tellurion::assets {

Image normalMapOf(const Image& heights, const HeightMapReading& reading) {
  const auto within = [&](int index, int side) {
    return reading.repeats ? (index + side) % side : std::clamp(index, 0, side - 1);
  };
  const auto at = [&](int x, int y) {
    const Rgba texel = heights.at(x, y);
    return static_cast<float>(texel.r + texel.g + texel.b) * reading.relief / (3 * 255);
  };
  // At an edge that does not repeat, the difference spans one texel and not two.
  const auto span = [&](int before, int after) {
    return reading.repeats || after - before == 2 ? 8.0F : 4.0F;
  };
  Image normals(heights.width, heights.height);
  for (int y = 0; y < heights.height; ++y) {
    const int above = within(y - 1, heights.height);
    const int below = within(y + 1, heights.height);
    for (int x = 0; x < heights.width; ++x) {
      const int left = within(x - 1, heights.width);
      const int right = within(x + 1, heights.width);
      const auto column = [&](int c) { return at(c, above) + 2 * at(c, y) + at(c, below); };
      const auto row = [&](int r) { return at(left, r) + 2 * at(x, r) + at(right, r); };
      normals.at(x, y) =
          texelOf(glm::normalize(glm::vec3((column(left) - column(right)) / span(left, right),
                                           (row(below) - row(above)) / span(above, below), 1)));
    }
  }
  return normals;
}

bool isNormalMap(const Image& image) {
  std::size_t bluish = 0;
  std::size_t grey = 0;
  for (const Rgba texel : image.pixels) {
    if (texel.r == texel.g && texel.g == texel.b) {
      ++grey;  // Such as the black between a map's islands.
    } else if (texel.b > 160 && texel.b > std::min(texel.r, texel.g) + 48) {
      ++bluish;
    }
  }
  return 2 * bluish > image.pixels.size() - grey;
}

}  // namespace tellurion::assets
