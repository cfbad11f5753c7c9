#include "terrain/tile_textures.h"

#include <glm/geometric.hpp>

#include <bit>
#include <cmath>
#include <cstring>

#include "tiles/srgb.h"

namespace tellurion {
namespace {

template <class Average>
MipChain mipsOf(std::shared_ptr<const Image> base, Average average) {
  MipChain chain{std::move(base)};
  for (int level = 1; level < kMipLevels; ++level) {
    const Image& fine = *chain[level - 1];
    const int size = fine.width / 2;
    auto coarse = std::make_shared<Image>(size, size);
    for (int y = 0; y < size; ++y) {
      const Rgba* top = &fine.at(0, 2 * y);
      const Rgba* bottom = top + fine.width;
      Rgba* out = &coarse->at(0, y);
      for (std::ptrdiff_t x = 0; x < size; ++x) {
        out[x] = average(top[2 * x], top[2 * x + 1], bottom[2 * x], bottom[2 * x + 1]);
      }
    }
    chain[level] = std::move(coarse);
  }
  return chain;
}

// Turns differences of height, two texels apart across and down, into a gradient in ECEF.
struct SlopeFrame {
  glm::vec3 across, down, up;
};

SlopeFrame slopeFrameAt(const TileKey& key, glm::dvec2 texel, const Ellipsoid& ellipsoid) {
  const auto upAtOffset = [&](double x, double y) {
    return upAt(placeInTile(key, (texel + glm::dvec2(x, y) - double{kTileBorder}) / 256.0));
  };
  const glm::dvec3 up = upAtOffset(0, 0);
  const glm::dvec3 across =
      ellipsoid.pointWithNormal(upAtOffset(1, 0)) - ellipsoid.pointWithNormal(upAtOffset(-1, 0));
  const glm::dvec3 down =
      ellipsoid.pointWithNormal(upAtOffset(0, 1)) - ellipsoid.pointWithNormal(upAtOffset(0, -1));
  // The dual basis, since a cap's axes are not perpendicular.
  const double area = glm::dot(glm::cross(across, down), up);
  return {glm::cross(down, up) / area, glm::cross(up, across) / area, up};
}

std::uint32_t encodeTilt(float value) {
  const float biased = 128.5F + 127 * value;
  const float capped = biased < 255 ? biased : 255;
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(capped > 1 ? capped : 1));
}

// In plain floats, through a local row, so that it vectorises.
void encodeRow(const float* heights, const std::uint8_t* flags, const SlopeFrame& frame, int count,
               Rgba* out) {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint32_t, kTileSpan> row;
  for (int i = 0; i < count; ++i) {
    const float across = heights[i + 1] - heights[i - 1];
    const float down = heights[i + kTileSpan] - heights[i - kTileSpan];
    const float x = frame.across.x * across + frame.down.x * down;
    const float y = frame.across.y * across + frame.down.y * down;
    const float z = frame.across.z * across + frame.down.z * down;
    const float cosine = 1 / std::sqrt(1 + x * x + y * y + z * z);
    row[i] = encodeTilt(frame.up.x * (cosine - 1) - x * cosine) |
             encodeTilt(frame.up.y * (cosine - 1) - y * cosine) << 8 |
             encodeTilt(frame.up.z * (cosine - 1) - z * cosine) << 16;
  }
  static_assert(kUnknownGround == 1);
  for (int i = 0; i < count; ++i) row[i] |= (flags[i] & 1U) * 0xff000000;
  std::memcpy(out, row.data(), count * sizeof(Rgba));
}

// The side, in texels, of the blocks over which the frame turns too little to show.
int frameBlock(const TileKey& key) {
  if (key.face != Face::kMercator) return 2;
  return key.level < 8 ? 16 : kTileSpan / 2;
}

}  // namespace

MipChain colourMips(std::shared_ptr<const Image> colours) {
  const SrgbTables& srgb = srgbTables();
  const auto mean = [&](std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d) {
    const auto& linear = srgb.linearFromByte;
    return srgb.byteFromLinear[(linear[a] + linear[b] + linear[c] + linear[d] + 2) / 4];
  };
  return mipsOf(std::move(colours), [&](Rgba a, Rgba b, Rgba c, Rgba d) {
    return Rgba{mean(a.r, b.r, c.r, d.r), mean(a.g, b.g, c.g, d.g), mean(a.b, b.b, c.b, d.b), 255};
  });
}

MipChain reliefMips(const TileKey& key, const ElevationTile& tile, const Ellipsoid& ellipsoid) {
  auto relief = std::make_shared<Image>(kTileSpan, kTileSpan);
  constexpr int kLast = kTileSpan - 1;
  const int block = frameBlock(key);
  for (int top = 1; top < kLast; top += block) {
    for (int left = 1; left < kLast; left += block) {
      const glm::ivec2 size(std::min(block, kLast - left), std::min(block, kLast - top));
      const SlopeFrame frame =
          slopeFrameAt(key, glm::dvec2(left, top) + glm::dvec2(size) / 2.0, ellipsoid);
      for (int y = top; y < top + size.y; ++y) {
        encodeRow(&tile.heights.at(left, y), &tile.flags.at(left, y), frame, size.x,
                  &relief->at(left, y));
      }
    }
  }
  // The outermost texels have no neighbour beyond them.
  for (int y = 1; y < kLast; ++y) {
    relief->at(0, y) = relief->at(1, y);
    relief->at(kLast, y) = relief->at(kLast - 1, y);
  }
  std::ranges::copy(relief->row(1), relief->row(0).begin());
  std::ranges::copy(relief->row(kLast - 1), relief->row(kLast).begin());

  return mipsOf(std::move(relief), [](Rgba a, Rgba b, Rgba c, Rgba d) {
    const auto mean = [&](std::uint8_t Rgba::*channel) {
      return static_cast<std::uint8_t>((a.*channel + b.*channel + c.*channel + d.*channel + 2) / 4);
    };
    return Rgba{mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b), mean(&Rgba::a)};
  });
}

}  // namespace tellurion
