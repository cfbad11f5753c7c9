#include "assets/texture_blocks.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>

#include "tiles/srgb.h"

namespace tellurion::assets {
namespace {

// From the lowest of the first byte.
struct Bits {
  int take(int count) {
    int value = 0;
    for (int i = 0; i < count; ++i, ++next) value |= (bytes[next / 8] >> next % 8 & 1) << i;
    return value;
  }
  const std::uint8_t* bytes;
  int next = 0;
};

Rgba rgbaOf(const glm::u8vec4& c) {
  return {c.r, c.g, c.b, c.a};
}

int widened(int value, int bits) {
  return value << (8 - bits) | value >> (2 * bits - 8);
}

TexelBlock colours(const std::uint8_t* bytes, bool mayBeClear) {
  Bits bits{bytes};
  std::array<glm::ivec4, 4> palette{};
  for (int end = 0; end < 2; ++end) {
    for (const int i : {2, 1, 0})
      palette[end][i] = i == 1 ? widened(bits.take(6), 6) : widened(bits.take(5), 5);
    palette[end].a = 255;
  }
  Bits ends{bytes};
  if (const int first = ends.take(16); first > ends.take(16) || !mayBeClear) {
    palette[2] = (2 * palette[0] + palette[1]) / 3;
    palette[3] = (palette[0] + 2 * palette[1]) / 3;
  } else {
    palette[2] = (palette[0] + palette[1]) / 2;
  }
  TexelBlock block;
  for (Rgba& texel : block) texel = rgbaOf(palette[bits.take(2)]);
  return block;
}

void channel(const std::uint8_t* bytes, bool isSigned, std::uint8_t Rgba::*field,
             TexelBlock& block) {
  Bits bits{bytes};
  const int first = bits.take(8) ^ (isSigned ? 128 : 0);
  const int last = bits.take(8) ^ (isSigned ? 128 : 0);
  std::array<int, 8> palette{first, last, 0, 0, 0, 0, 0, 255};
  const int steps = first > last ? 7 : 5;
  for (int i = 1; i < steps; ++i) palette[i + 1] = (first * (steps - i) + last * i) / steps;
  for (Rgba& texel : block) texel.*field = static_cast<std::uint8_t>(palette[bits.take(3)]);
}

// Each texel's subset, in one bit or in two, and then the anchors after the first, in hexadecimal.
constexpr std::array<std::uint16_t, 64> kHalves{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<std::uint32_t, 64> kThirds{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
constexpr std::string_view kHalfAnchors =
    "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f";
constexpr std::array<std::string_view, 2> kThirdAnchors{
    "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33",
    "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8"};

int hexadecimal(char digit) {
  return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

struct Partition {
  int subsetOf(int texel) const {
    if (subsets == 3) return static_cast<int>(kThirds[number] >> 2 * texel & 3);
    return subsets == 2 ? kHalves[number] >> texel & 1 : 0;
  }
  // In 64ths. An anchor's index has one bit fewer.
  std::array<int, 16> weights(Bits& bits, int width) const {
    std::array<int, 16> all{};
    for (int texel = 0; texel < 16; ++texel) {
      const auto is = [&](std::string_view anchors) {
        return hexadecimal(anchors[number]) == texel;
      };
      const bool anchor = texel == 0 || (subsets == 2 && is(kHalfAnchors)) ||
                          (subsets == 3 && (is(kThirdAnchors[0]) || is(kThirdAnchors[1])));
      const int last = (1 << width) - 1;
      all[texel] = (bits.take(anchor ? width - 1 : width) * 64 + last / 2) / last;
    }
    return all;
  }
  int subsets, number;
};

int between(int from, int to, int weight) {
  return (from * (64 - weight) + to * weight + 32) >> 6;
}

TexelBlock bc7(const std::uint8_t* bytes) {
  // Counts of bits, but for the first. A low bit is shared by `sharing` ends.
  struct Mode {
    int subsets, partition, rotation, swap, colour, alpha, sharing, index, secondIndex;
  };
  constexpr std::array<Mode, 8> kModes{{{3, 4, 0, 0, 4, 0, 1, 3, 0},
                                        {2, 6, 0, 0, 6, 0, 2, 3, 0},
                                        {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                        {2, 6, 0, 0, 7, 0, 1, 2, 0},
                                        {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                        {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                        {1, 0, 0, 0, 7, 7, 1, 4, 0},
                                        {2, 6, 0, 0, 5, 5, 1, 2, 0}}};
  if (bytes[0] == 0) return {};
  Bits bits{bytes, std::countr_zero(bytes[0]) + 1};
  const Mode& mode = kModes[bits.next - 1];
  const Partition partition{mode.subsets, bits.take(mode.partition)};
  const int rotation = bits.take(mode.rotation);
  const bool swapped = bits.take(mode.swap) != 0;
  const glm::ivec4 widths(glm::ivec3(mode.colour), mode.alpha);
  std::array<glm::ivec4, 6> ends{};
  for (int i = 0; i < 4; ++i) {
    for (int end = 0; end < 2 * mode.subsets; ++end) ends[end][i] = bits.take(widths[i]);
  }
  const int extra = std::min(mode.sharing, 1);
  for (int end = 0, low = 0; end < 2 * mode.subsets; ++end) {
    if (extra != 0 && end % mode.sharing == 0) low = bits.take(1);
    for (int i = 0; i < 4; ++i) {
      ends[end][i] = widths[i] == 0 ? 255 : widened(ends[end][i] << extra | low, widths[i] + extra);
    }
  }
  auto ofColour = partition.weights(bits, mode.index);
  auto ofAlpha = mode.secondIndex == 0 ? ofColour : partition.weights(bits, mode.secondIndex);
  if (swapped) std::swap(ofColour, ofAlpha);
  TexelBlock block;
  for (int texel = 0; texel < 16; ++texel) {
    const int first = 2 * partition.subsetOf(texel);
    glm::ivec4 colour;
    for (int i = 0; i < 4; ++i) {
      colour[i] = between(ends[first][i], ends[first + 1][i], (i == 3 ? ofAlpha : ofColour)[texel]);
    }
    if (rotation != 0) std::swap(colour.a, colour[rotation - 1]);
    block[texel] = rgbaOf(colour);
  }
  return block;
}

// A run of bits is its channel, its end, and then its first and last bit in hexadecimal.
struct LightMode {
  int code, width;
  std::array<int, 3> deltas;  // Where they are as wide as the first end, they are no deltas.
  std::string_view runs;
};
constexpr std::array<LightMode, 14> kLightModes{{
    {0,
     10,
     {5, 5, 5},
     "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 "
     "b333"},
    {1,
     7,
     {6, 6, 6},
     "g255 g345 r006 b301 b244 g006 b255 b322 g244 b006 b333 b354 r105 g203 g105 g303 b105 b203 "
     "r205 r305"},
    {2,
     11,
     {5, 4, 4},
     "r009 g009 b009 r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 r204 b322 r304 b333"},
    {6,
     11,
     {4, 5, 4},
     "r009 g009 b009 r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 r203 b300 b322 r303 "
     "g244 b333"},
    {10,
     11,
     {4, 4, 5},
     "r009 g009 b009 r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 r203 b312 r303 b343"},
    {14,
     9,
     {5, 5, 5},
     "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 "
     "b333"},
    {18,
     8,
     {6, 5, 5},
     "r007 g344 b244 g007 b322 g244 b007 b334 r105 g203 g104 b300 g303 b104 b311 b203 r205 r305"},
    {22,
     8,
     {5, 6, 5},
     "r007 b300 b244 g007 g254 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 b322 "
     "r304 b333"},
    {26,
     8,
     {5, 5, 6},
     "r007 b311 b244 g007 b255 g244 b007 b354 r104 g344 g203 g104 b300 g303 b105 b203 r204 b322 "
     "r304 b333"},
    {30,
     6,
     {6, 6, 6},
     "r005 g344 b301 b244 g005 g255 b255 b322 g244 b005 g355 b333 b354 r105 g203 g105 g303 b105 "
     "b203 r205 r305"},
    {3, 10, {10, 10, 10}, "r009 g009 b009 r109 g109 b109"},
    {7, 11, {9, 9, 9}, "r009 g009 b009 r108 r0aa g108 g0aa b108 b0aa"},
    {11, 12, {8, 8, 8}, "r009 g009 b009 r107 r0ba g107 g0ba b107 b0ba"},
    {15, 16, {4, 4, 4}, "r009 g009 b009 r103 r0fa g103 g0fa b103 b0fa"},
}};

int signExtended(int value, int bits) {
  return value << (32 - bits) >> (32 - bits);
}

int unquantised(int value, int bits, bool isSigned) {
  if (isSigned) value = signExtended(value, bits);
  if (bits == 16 || value == 0) return value;
  const int places = isSigned ? bits - 1 : bits;
  const int top = isSigned ? 15 : 16;
  const int size = std::abs(value) >= (1 << places) - 1
                       ? (1 << top) - 1
                       : ((std::abs(value) << top) + (1 << (top - 1))) >> places;
  return value < 0 ? -size : size;
}

TexelBlock bc6(const std::uint8_t* bytes, bool isSigned) {
  Bits bits{bytes};
  const int code = bits.take((bytes[0] & 2) != 0 ? 5 : 2);
  const auto* const mode = std::ranges::find(kLightModes, code, &LightMode::code);
  TexelBlock block;
  block.fill({0, 0, 0, 255});
  if (mode == kLightModes.end()) return block;
  std::array<glm::ivec3, 4> ends{};
  for (std::size_t at = 0; at < mode->runs.size(); at += 5) {
    const std::string_view run = mode->runs.substr(at, 4);
    int& value = ends[run[1] - '0'][run[0] == 'r' ? 0 : run[0] == 'g' ? 1 : 2];
    const int first = hexadecimal(run[2]);
    const int last = hexadecimal(run[3]);
    for (int i = 0; i <= std::abs(last - first); ++i)
      value |= bits.take(1) << (last < first ? first - i : first + i);
  }
  for (int end = 3; end >= 0; --end) {
    for (int i = 0; i < 3; ++i) {
      int& value = ends[end][i];
      if (end > 0 && mode->deltas[i] != mode->width) {
        value = (ends[0][i] + signExtended(value, mode->deltas[i])) & ((1 << mode->width) - 1);
      }
      value = unquantised(value, mode->width, isSigned);
    }
  }
  const bool whole = code % 4 == 3;
  const Partition partition{whole ? 1 : 2, bits.take(whole ? 0 : 5)};
  const auto weights = partition.weights(bits, whole ? 4 : 3);
  for (int texel = 0; texel < 16; ++texel) {
    const int first = 2 * partition.subsetOf(texel);
    const auto byteOf = [&](int i) {
      const int value = std::max(between(ends[first][i], ends[first + 1][i], weights[texel]), 0);
      const float light =
          glm::unpackHalf1x16(static_cast<std::uint16_t>(value * 31 >> (isSigned ? 5 : 6)));
      return srgbTables().byteFromLinear[std::lround(std::min(light, 1.0F) * kLinearWhite)];
    };
    block[texel] = {byteOf(0), byteOf(1), byteOf(2), 255};
  }
  return block;
}

}  // namespace

TexelBlock decodeBlock(Texture::Format format, bool isSigned, const std::uint8_t* bytes) {
  using enum Texture::Format;
  if (format == kBc1) return colours(bytes, /*mayBeClear=*/true);
  if (format == kBc6) return bc6(bytes, isSigned);
  if (format == kBc7) return bc7(bytes);
  TexelBlock block;
  if (format == kBc2 || format == kBc3) {
    block = colours(bytes + 8, /*mayBeClear=*/false);
    Bits bits{bytes};
    for (Rgba& texel : block) texel.a = static_cast<std::uint8_t>(bits.take(4) * 17);
    if (format == kBc3) channel(bytes, /*isSigned=*/false, &Rgba::a, block);
    return block;
  }
  block.fill({0, 0, 255, 255});
  channel(bytes, isSigned, &Rgba::r, block);
  if (format == kBc5) {
    channel(bytes + 8, isSigned, &Rgba::g, block);
  } else {
    for (Rgba& texel : block) texel.g = texel.b = texel.r;
  }
  return block;
}

}  // namespace tellurion::assets
