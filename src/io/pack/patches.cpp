#include "io/pack/patches.h"

#include <bit>

#include "base/vectorised.h"
#include "tiles/cubic.h"

namespace tellurion {
namespace {

// Sums heights by their shares, and keeps count of how much is void rather than outside.
struct HeightSum {
  void add(const Patch<float>& patch, int x, int y, float weight) {
    const float height = patch.texels.at(x, y);
    if (!isKnown(height)) {
      voids += std::isnan(height) ? weight : 0;
      return;
    }
    const float share = patch.shares.empty() ? 1 : patch.shares.at(x, y);
    total += height * std::abs(share) * weight;
    known += std::abs(share) * weight;
    voids += share < 0 ? (1 + share) * weight : 0;
  }

  void store(Patch<float>& patch, int x, int y) const {
    patch.texels.at(x, y) = known > 0 ? total / known : voids > 0 ? kVoidHeight : kOutsideHeight;
    if (known > 0.999F || known == 0) return;
    if (patch.shares.empty()) patch.shares = {patch.area.width, patch.area.height, 1.0F};
    patch.shares.at(x, y) = voids > known ? -known : known;
  }

  float total = 0, known = 0, voids = 0;
};

struct ColourSum {
  void add(const Patch<Rgba>& patch, int x, int y, float weight) {
    sum += blender.blendOf(patch.texels.at(x, y)) * weight;
  }
  void store(Patch<Rgba>& patch, int x, int y) const {
    patch.texels.at(x, y) = blender.pixelOf(sum);
  }

  Float4 sum{};
  Blender<Rgba> blender;
};

template <class Pixel>
using SumOf = std::conditional_t<kIsHeight<Pixel>, HeightSum, ColourSum>;

template <class Pixel>
void halveTexel(const Patch<Pixel>& fine, int x, int y, Patch<Pixel>& coarse) {
  SumOf<Pixel> sum;
  for (int i = 0; i < 4; ++i) sum.add(fine, 2 * x + i % 2, 2 * y + i / 2, 0.25F);
  sum.store(coarse, x, y);
}

// Plain means, which are right for four known heights and for four alike. Marks the others.
TELLURION_VECTORISED void halveRow(const float* top, std::ptrdiff_t width, float* __restrict means,
                                   std::uint8_t* __restrict uneven) {
  const float* bottom = top + 2 * width;
  const auto bits = [](float height) { return std::bit_cast<std::uint32_t>(height); };
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    const float a = top[2 * x], b = top[2 * x + 1], c = bottom[2 * x], d = bottom[2 * x + 1];
    means[x] = ((a + b) + (c + d)) / 4;
    const std::uint32_t differences =
        (bits(a) ^ bits(b)) | (bits(a) ^ bits(c)) | (bits(a) ^ bits(d));
    uneven[x] = (isKnown(means[x]) ? 0 : differences) != 0 ? 1 : 0;
  }
}

TELLURION_VECTORISED void markPartial(const float* top, std::ptrdiff_t width,
                                      std::uint8_t* __restrict uneven) {
  const float* bottom = top + 2 * width;
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    uneven[x] |= (top[2 * x] + top[2 * x + 1]) + (bottom[2 * x] + bottom[2 * x + 1]) != 4 ? 1 : 0;
  }
}

Window halvedArea(Window area) {
  return {area.x / 2, area.y / 2, area.width / 2, area.height / 2};
}

// The four coarse texels along one axis around a fine one.
struct Taps {
  std::array<int, 4> at;
  float fraction;
};

std::vector<Taps> tapsAlong(std::int64_t first, int count, std::uint32_t levels, int coarseFirst,
                            int coarseCount) {
  std::vector<Taps> all(count);
  for (Taps& taps : all) {
    const double position =
        std::ldexp(static_cast<double>(first++) + 0.5, -static_cast<int>(levels)) - 0.5;
    const int before = static_cast<int>(std::floor(position));
    taps.fraction = static_cast<float>(position - before);
    for (int i = 0; i < 4; ++i) {
      taps.at[i] = std::clamp(before - 1 + i - coarseFirst, 0, coarseCount - 1);
    }
  }
  return all;
}

}  // namespace

template <class Pixel>
Patch<Pixel> blankPatch(Window area) {
  return {area, {area.width, area.height, kOutsidePixel<Pixel>}};
}

template <class Pixel>
void paste(const Patch<Pixel>& from, Window part, glm::ivec2 shift, Patch<Pixel>& to) {
  const Window room{to.area.x - shift.x, to.area.y - shift.y, to.area.width, to.area.height};
  part = intersection(intersection(part, from.area), room);
  if (from.texels.empty() || isEmpty(part)) return;
  const Window cells{part.x - from.area.x, part.y - from.area.y, part.width, part.height};
  copyPixels(from.texels, cells, to.texels, part.x - room.x, part.y - room.y);
  if (from.shares.empty()) return;
  if (to.shares.empty()) to.shares = {room.width, room.height, 1.0F};
  copyPixels(from.shares, cells, to.shares, part.x - room.x, part.y - room.y);
}

template <class Pixel>
Patch<Pixel> partOf(const Patch<Pixel>& patch, Window area) {
  const Window cells{area.x - patch.area.x, area.y - patch.area.y, area.width, area.height};
  Patch<Pixel> part{area, cropped(patch.texels, cells), {}, patch.cellMetres};
  if (!patch.shares.empty()) part.shares = cropped(patch.shares, cells);
  return part;
}

template <class Pixel>
void repeatEdges(Window filled, Patch<Pixel>& patch) {
  const int left = filled.x - patch.area.x, top = filled.y - patch.area.y;
  const auto repeat = [&](auto& raster) {
    for (int y = 0; y < raster.height; ++y) {
      const auto from = raster.row(std::clamp(y, top, top + filled.height - 1)), to = raster.row(y);
      if (from.data() != to.data()) std::ranges::copy(from, to.begin());
      std::ranges::fill(to.first(left), to[left]);
      std::ranges::fill(to.subspan(left + filled.width), to[left + filled.width - 1]);
    }
  };
  repeat(patch.texels);
  repeat(patch.shares);
}

Patch<float> halvedPatch(const Patch<float>& fine) {
  Patch<float> coarse = blankPatch<float>(halvedArea(fine.area));
  const int width = coarse.area.width;
  std::string uneven(width, 0);  // A string, as that is searched with memchr.
  auto* marks = reinterpret_cast<std::uint8_t*>(uneven.data());
  for (int y = 0; y < coarse.area.height; ++y) {
    halveRow(&fine.texels.at(0, 2 * y), width, &coarse.texels.at(0, y), marks);
    if (!fine.shares.empty()) markPartial(&fine.shares.at(0, 2 * y), width, marks);
    for (auto x = uneven.find(1); x != std::string::npos; x = uneven.find(1, x + 1)) {
      halveTexel(fine, static_cast<int>(x), y, coarse);
    }
  }
  return coarse;
}

Patch<Rgba> halvedPatch(const Patch<Rgba>& fine) {
  Patch<Rgba> coarse = blankPatch<Rgba>(halvedArea(fine.area));
  const SrgbTables& srgb = srgbTables();
  const int width = coarse.area.width;
  for (int y = 0; y < coarse.area.height; ++y) {
    const Rgba *top = &fine.texels.at(0, 2 * y), *bottom = &fine.texels.at(0, 2 * y + 1);
    Rgba* row = &coarse.texels.at(0, y);
    for (int x = 0; x < width; ++x, top += 2, bottom += 2) {
      const auto mean = [&](std::uint8_t Rgba::*channel) {
        const auto linear = [&](const Rgba& colour) {
          return srgb.linearFromByte[colour.*channel];
        };
        const int sum = linear(top[0]) + linear(top[1]) + linear(bottom[0]) + linear(bottom[1]);
        return srgb.byteFromLinear[(sum + 2) >> 2];
      };
      const int opacity = top[0].a + top[1].a + bottom[0].a + bottom[1].a;
      if (opacity == 4 * 255) {
        row[x] = {mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b), 255};
      } else if (opacity > 0) {
        halveTexel(fine, x, y, coarse);
      }
    }
  }
  return coarse;
}

template <class Pixel>
Patch<Pixel> magnified(const Patch<Pixel>& coarse, std::uint32_t levels, glm::i64vec2 corner,
                       Window area) {
  const auto columns =
      tapsAlong(corner.x + area.x, area.width, levels, coarse.area.x, coarse.area.width);
  const auto rows =
      tapsAlong(corner.y + area.y, area.height, levels, coarse.area.y, coarse.area.height);
  Patch<Pixel> fine = blankPatch<Pixel>(area);
  const Blender<Pixel> blender;
  // NaN unless the texel counts in full.
  const auto valueAt = [&](int x, int y) {
    if constexpr (kIsHeight<Pixel>) {
      const bool whole = coarse.shares.empty() || coarse.shares.at(x, y) == 1;
      return whole && isKnown(coarse.texels.at(x, y)) ? coarse.texels.at(x, y) : kVoidHeight;
    } else {
      return blender.blendOf(coarse.texels.at(x, y));
    }
  };
  std::vector<decltype(valueAt(0, 0))> line(coarse.area.width);
  for (int y = 0; y < area.height; ++y) {
    const auto [down, towardsBottom] = rows[y];
    for (int x = columns.front().at[0]; x <= columns.back().at[3]; ++x) {
      const std::array four{valueAt(x, down[0]), valueAt(x, down[1]), valueAt(x, down[2]),
                            valueAt(x, down[3])};
      // The limits on the tangents can hide a NaN at either end.
      line[x] = monotoneCubic(four[0], four[1], four[2], four[3], towardsBottom) +
                0 * (four[0] + four[3]);
    }
    for (int x = 0; x < area.width; ++x) {
      const auto [across, towardsRight] = columns[x];
      const auto first = line[across[0]], last = line[across[3]];
      const auto value = monotoneCubic(first, line[across[1]], line[across[2]], last, towardsRight);
      if constexpr (!kIsHeight<Pixel>) {
        fine.texels.at(x, y) = blender.pixelOf(greater(value, Float4{}));
      } else if (isKnown(value + first + last)) {
        fine.texels.at(x, y) = value;
      } else {
        HeightSum sum;
        for (int i = 0; i < 4; ++i) {
          sum.add(coarse, across[1 + i % 2], down[1 + i / 2],
                  (i % 2 == 1 ? towardsRight : 1 - towardsRight) *
                      (i / 2 == 1 ? towardsBottom : 1 - towardsBottom));
        }
        sum.store(fine, x, y);
      }
    }
  }
  return fine;
}

template Patch<float> blankPatch(Window);
template Patch<Rgba> blankPatch(Window);
template void paste(const Patch<float>&, Window, glm::ivec2, Patch<float>&);
template void paste(const Patch<Rgba>&, Window, glm::ivec2, Patch<Rgba>&);
template Patch<float> partOf(const Patch<float>&, Window);
template Patch<Rgba> partOf(const Patch<Rgba>&, Window);
template void repeatEdges(Window, Patch<float>&);
template void repeatEdges(Window, Patch<Rgba>&);
template Patch<float> magnified(const Patch<float>&, std::uint32_t, glm::i64vec2, Window);
template Patch<Rgba> magnified(const Patch<Rgba>&, std::uint32_t, glm::i64vec2, Window);

}  // namespace tellurion
